; The stack keeps its type, and must not get a second tag.
; passes: lower-generic-pointers,lower-generic-pointers
; llvm: 15-
; has: inttoptr i64 %\d+ to ptr\n
; lacks: (?s)add i64 %\w+, 3458764513820540928.*add i64 %\w+, 3458764513820540928
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k(ptr addrspace(3) %tile, i1 %c) {
  %own = alloca i32
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %p = select i1 %c, ptr %own, ptr %local
  store i32 0, ptr %p
  ret void
}
