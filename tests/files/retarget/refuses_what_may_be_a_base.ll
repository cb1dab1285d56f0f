; AMDGPU's budget of registers counts a member, and no base.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: the IR does not show what it holds
target datalayout = "e-i64:64-i128:128"
target triple = "nvptx64-nvidia-cuda"
%Base = type { [20 x float] }
%Derived = type { %Base, float }
declare %Derived @_Z4makev()
@user = addrspace(0) global ptr @_Z4makev
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
