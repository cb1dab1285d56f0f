; The tags of a module for a CPU do not depend on the spaces that it uses.
; passes: lower-generic-pointers<generic=4;declarations>
; llvm: 15-
; has: store i32 0, ptr %
; has: store i32 0, ptr addrspace\(3\) %
; has: store i32 0, ptr addrspace\(1\) %
define void @clear(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p
  ret void
}
