; It gets a real generic pointer. What it loads is data, and may lie beside pointers.
; passes: lower-generic-pointers
; llvm: 17-
; has: asm "ld.cg.u64 \$0, \[\$1\];", "=l,l"\(ptr %
; llc: -O0 -mcpu=sm_80
; asm-has: cvta.shared
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [8 x i64] undef

define ptx_kernel void @k(ptr %out, i1 %c) {
  %p = select i1 %c, ptr %out, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %word = call i64 asm "ld.cg.u64 $0, [$1];", "=l,l"(ptr %p)
  store i64 %word, ptr %out
  %q = load ptr, ptr %p
  store i32 1, ptr %q
  ret void
}
