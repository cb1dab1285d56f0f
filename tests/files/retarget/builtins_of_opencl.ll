; The standard fixes their results.
; passes: retarget<triple=spir64>
; llvm: 15-
; has: declare spir_func i64 @_Z13get_global_idj\(i32\)
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
declare i64 @_Z13get_global_idj(i32)
!opencl.ocl.version = !{!1}
!1 = !{i32 2, i32 0}
@user = addrspace(1) global ptr @_Z13get_global_idj
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
