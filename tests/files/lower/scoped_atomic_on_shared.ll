; CUDA's atomicAdd_block always becomes an instruction for generic addresses, so a bare shared one would hit other memory.
; passes: lower-generic-pointers
; llvm: 17-22
; llc: -mcpu=sm_70 -mattr=+ptx63
; has: addrspacecast ptr addrspace\(3\) @count to ptr\n.*call i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0\(ptr %
; lacks: cta\.i32\.p[1-9]
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@count = internal addrspace(3) global i32 undef

declare i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr, i32)

define ptx_kernel void @k(ptr %out) {
  %old = call i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr addrspacecast (ptr addrspace(3) @count to ptr), i32 1)
  store i32 %old, ptr %out
  ret void
}
