; It stores a real generic pointer where lowered code finds it.
; passes: lower-generic-pointers
; llvm: 17-
; refuse: may come from code that knows of no tags
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [8 x i64] undef

define ptx_kernel void @k(ptr %out, i1 %c) {
  %p = select i1 %c, ptr %out, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %word = call i64 asm "mov.u64 $0, $1;", "=l,l"(ptr %p)
  %q = inttoptr i64 %word to ptr
  store i32 1, ptr %q
  ret void
}
