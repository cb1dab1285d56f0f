; The users would get a cast from the stack to global memory.
; passes: move-params<from=1;to=4;copy>
; llvm: 17-
; refuse: cannot lead to a copy on the stack
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) align 8 dereferenceable(64) %tuple, i64 %i, ptr %out) {
  %at = getelementptr inbounds i64, ptr addrspace(1) %tuple, i64 %i
  %x = load i64, ptr addrspace(1) %at
  store i64 %x, ptr %out
  ret void
}
