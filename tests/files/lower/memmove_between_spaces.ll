; NVPTX's back end deletes a long memmove between two spaces.
; passes: lower-generic-pointers
; llvm: 17-
; llc: -mcpu=sm_70
; has: call void @llvm.memcpy.p3.p1.i64
; has: call void @llvm.memmove.p1.p1.i64
; lacks: call void @llvm.memmove.p(3.p1|0)
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @move(ptr addrspace(3) %tile, ptr addrspace(1) %buffer, i1 %fits, i64 %bytes) {
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %either = select i1 %fits, ptr %local, ptr %global
  call void @llvm.memmove.p0.p0.i64(ptr %either, ptr %global, i64 %bytes, i1 false)
  ret void
}
