; passes: lower-generic-pointers
; llvm: 17-
; refuse: may reach code that knows of no tags
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global i32 undef

define ptx_kernel void @k(ptr %out) {
  store i32 42, ptr addrspace(3) @tile
  %value = call i32 asm sideeffect "ld.u32 $0, [$1];", "=r,l,~{memory}"(i64 ptrtoint (ptr addrspacecast (ptr addrspace(3) @tile to ptr) to i64))
  store i32 %value, ptr %out
  ret void
}
