; passes: move-allocas<to=5>
; llvm: 20-
define i32 @f() { %a = alloca i32
 %v = atomicrmw add ptr %a, i32 1 seq_cst, !noalias.addrspace !0
 ret i32 %v }
!0 = !{i32 5, i32 6}
