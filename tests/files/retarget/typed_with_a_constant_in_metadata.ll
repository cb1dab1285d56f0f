; Metadata is replaced while the GEP still has its old pointee.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-15
; has: %p = load i32\*, i32\* addrspace\(5\)\* %field
; has: %View addrspace\(4\)\* byref
; llc: -mcpu=gfx900
target datalayout = "e-i64:64-G1"
target triple = "spir64"
%View = type { i32 addrspace(3)*, i32 }
@last = addrspace(1) global i32 addrspace(3)* null, !associated !99
define spir_kernel void @k(%View* byval(%View) %view) !associated !99 {
  %field = getelementptr %View, %View* %view, i64 0, i32 0
  %p = load i32 addrspace(3)*, i32 addrspace(3)** %field
  store i32 addrspace(3)* %p, i32 addrspace(3)* addrspace(1)* @last
  ret void
}
!99 = !{i8* null}
