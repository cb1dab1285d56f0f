; PTX leaves a cast undefined outside the window on shared memory.
; passes: narrow-addrspaces
; llvm: 17-
; has: select i1 %\d+, ptr null, ptr %\d+\n  store volatile
; llc: -mcpu=sm_80
target triple = "nvptx64-nvidia-cuda"
@tile = internal addrspace(3) global [4 x i32] undef
define internal void @keep(ptr addrspace(1) %o, ptr %p, i1 %c) noinline {
  store volatile ptr %p, ptr addrspace(1) %o
  br i1 %c, label %yes, label %no
yes:
  store i32 3, ptr %p
  br label %no
no:
  ret void
}
define ptx_kernel void @k(ptr addrspace(1) %o, i32 %n) {
  %c = icmp ne i32 %n, 0
  %q = select i1 %c, ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr null
  call void @keep(ptr addrspace(1) %o, ptr %q, i1 %c)
  %back = load volatile ptr, ptr addrspace(1) %o
  %none = icmp eq ptr %back, null
  %r = zext i1 %none to i64
  %o1 = getelementptr i64, ptr addrspace(1) %o, i32 1
  store i64 %r, ptr addrspace(1) %o1
  ret void
}
