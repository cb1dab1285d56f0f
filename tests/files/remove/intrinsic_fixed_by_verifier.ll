; passes: remap-addrspaces<1=4;force>
; llvm: 22-
; refuse: llvm.amdgcn.cooperative.atomic
define i32 @f(ptr addrspace(1) %p) { %v = call i32 @llvm.amdgcn.cooperative.atomic.load.32x4B.p1(ptr addrspace(1) %p, i32 0, metadata !0)
 ret i32 %v }
!0 = !{!""}
