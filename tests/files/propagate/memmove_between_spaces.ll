; NVPTX's back end deletes a long memmove between two spaces, which is what removal would leave of `p1.p11`.
; passes: propagate-julia-addrspaces,remove-julia-addrspaces
; llvm: 17-
; has: call void @llvm.memmove.p0.p0.i64
; lacks: call void @llvm.memmove.p1
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare void @llvm.memmove.p11.p11.i64(ptr addrspace(11), ptr addrspace(11), i64, i1)

define void @move(ptr addrspace(1) %buffer, ptr addrspace(11) %fields, i64 %bytes) {
  %to = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(11)
  call void @llvm.memmove.p11.p11.i64(ptr addrspace(11) %to, ptr addrspace(11) %fields, i64 %bytes, i1 false)
  ret void
}
