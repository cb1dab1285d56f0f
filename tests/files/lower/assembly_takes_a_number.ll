; It would take a tagged number for an address. No option helps, and the refusal names none.
; passes: lower-generic-pointers
; llvm: 17-
; refuse: may reach code that knows of no tags
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [8 x i64] undef

define ptx_kernel void @k(ptr %out, i1 %c) {
  %p = select i1 %c, ptr %out, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %number = ptrtoint ptr %p to i64
  call void asm sideeffect "st.u32 [$0], 1;", "l"(i64 %number)
  ret void
}
