; what: AMDGPU's local null is all ones
; passes: move-params<to=3>
; llvm: 15-
; has: @g\(ptr addrspace\(3\) noundef %p\)
; has: @h\(ptr addrspace\(3\) %p\)
target triple = "amdgcn-amd-amdhsa"
define i1 @g(ptr noundef align 16 %p) noinline {
  %c = icmp eq ptr %p, null
  ret i1 %c
}
define i32 @h(ptr align 16 %p) {
  %c = icmp eq ptr %p, null
  %z = zext i1 %c to i32
  ret i32 %z
}
