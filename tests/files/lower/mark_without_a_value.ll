; passes: lower-generic-pointers
; llvm: 15-
; has: store i32 0, ptr %own
; lacks: ptrtoint
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
define void @lowered(i1 %c, ptr addrspace(1) %out) "generic-pointers-lowered" {
  %own = alloca i32
  %twin = alloca i32
  store i32 0, ptr %own
  %either = select i1 %c, ptr %own, ptr %twin
  store ptr %either, ptr addrspace(1) %out
  ret void
}
