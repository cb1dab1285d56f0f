; NVPTX's back end deletes a long memmove between two spaces, of which one may be the generic space.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128-v16:16-v32:32-n16:32:64>
; llvm: 17-
; has: call void @llvm.memcpy.p3.p1.i64
; has: call void @llvm.memmove.p0.p0.i64
; lacks: call void @llvm.memmove.p[1-9]
target triple = "spir64"

declare void @llvm.memmove.p3.p1.i64(ptr addrspace(3), ptr addrspace(1), i64, i1)
declare void @llvm.memmove.p3.p4.i64(ptr addrspace(3), ptr addrspace(4), i64, i1)

define spir_func void @move(ptr addrspace(3) %tile, ptr addrspace(1) %buffer, ptr addrspace(4) %any) {
  call void @llvm.memmove.p3.p1.i64(ptr addrspace(3) %tile, ptr addrspace(1) %buffer, i64 200, i1 false)
  call void @llvm.memmove.p3.p4.i64(ptr addrspace(3) %tile, ptr addrspace(4) %any, i64 200, i1 false)
  ret void
}
