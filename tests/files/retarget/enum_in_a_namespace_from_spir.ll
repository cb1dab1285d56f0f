; SPIR leaves out no argument, so the pointer is not `this`.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; has: declare void @_ZN2ns1fEPi4Mode\(ptr
target datalayout = "e-i64:64"
target triple = "spir64"
declare spir_func void @_ZN2ns1fEPi4Mode(ptr noundef, i32 noundef)
@user = addrspace(1) global ptr @_ZN2ns1fEPi4Mode
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
