; SPIR has no such cast, so its constants are in global memory.
; passes: retarget<triple=spirv64>
; llvm: 15-
; has: @cw = addrspace\(1\) constant
; lacks: addrspace\(2\)
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
@cw = addrspace(4) constant [4 x float] zeroinitializer
define ptx_kernel void @k(ptr %o, i64 %i) {
  %p = getelementptr inbounds float, ptr addrspacecast (ptr addrspace(4) @cw to ptr), i64 %i
  %v = load float, ptr %p
  store float %v, ptr %o
  ret void
}
