; passes: narrow-addrspaces
; llvm: 15-
; has: call i1 @llvm.nvvm.isspacep.local
; has: store i1 false
target triple = "nvptx64-nvidia-cuda"

declare i1 @llvm.nvvm.isspacep.local(ptr)
declare i1 @llvm.nvvm.isspacep.shared(ptr)

define ptx_kernel void @k(ptr byval(i64) %copy, ptr addrspace(1) %out) {
  %local = call i1 @llvm.nvvm.isspacep.local(ptr %copy)
  store volatile i1 %local, ptr addrspace(1) %out
  %shared = call i1 @llvm.nvvm.isspacep.shared(ptr %copy)
  store i1 %shared, ptr addrspace(1) %out
  ret void
}
