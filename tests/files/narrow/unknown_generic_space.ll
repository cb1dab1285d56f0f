; It has to be given.
; passes: narrow-addrspaces
; llvm: 15-
; refuse: name it, as in <generic=4>
define ptr addrspace(4) @next(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p
  %next = getelementptr i32, ptr addrspace(4) %p, i64 1
  ret ptr addrspace(4) %next
}
