; NVPTX's back end deletes a long memmove between two spaces, of which one may be the generic space.
; passes: narrow-addrspaces
; llvm: 17-
; llc: -mcpu=sm_70
; has: call void @llvm.memcpy.p3.p1.i64\(ptr addrspace\(3\) %tile, ptr addrspace\(1\) %buffer, i64 %bytes
; has: call void @llvm.memmove.p0.p0.i64\(ptr %either, ptr %\S+, i64 128
; has: call void @llvm.memmove.p0.p1.i64\(ptr %either, ptr addrspace\(1\) %buffer, i64 127
; lacks: memmove.p3.p1
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @move(ptr addrspace(3) %tile, ptr addrspace(1) %buffer, i1 %fits, i64 %bytes) {
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %either = select i1 %fits, ptr %local, ptr %global
  call void @llvm.memmove.p0.p0.i64(ptr %local, ptr %global, i64 %bytes, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %either, ptr %global, i64 128, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %either, ptr %global, i64 127, i1 false)
  ret void
}
