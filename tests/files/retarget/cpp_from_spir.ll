; Plain C++ has no named spaces on a CPU, and passes its `_Float16` in a register.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: declare void @_Z1fPi\(ptr
; has: declare void @g\(<2 x half>
target datalayout = "e-i64:64"
target triple = "spir64"
%S = type { half, half }
declare spir_func void @_Z1fPi(ptr noundef)
declare spir_func void @g(ptr noundef byval(%S) align 2)
@user = addrspace(1) global ptr @_Z1fPi
@user1 = addrspace(1) global ptr @g
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
