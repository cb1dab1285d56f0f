; They follow their function, whose old name is now that of another overload.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: @_Z3getPU3AS4i\(ptr addrspace\(4\) %p\) comdat \{\n  ret i32 2
; has: @_Z3aliPU3AS4i = alias
; lacks: comdat\(|AS2
target datalayout = "e-i64:64-G1"
target triple = "spir64"
$_Z3getPU3AS4i = comdat any
$_Z3getPU3AS2i = comdat any
define linkonce_odr spir_func i32 @_Z3getPU3AS4i(ptr addrspace(4) %p) comdat { ret i32 4 }
define linkonce_odr spir_func i32 @_Z3getPU3AS2i(ptr addrspace(2) %p) comdat { ret i32 2 }
@_Z3aliPU3AS2i = alias i32 (ptr addrspace(2)), ptr @_Z3getPU3AS2i
