; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; refuse: %object in @f: its function's collector would lose track of it. Add `ni:1`
define void @f(ptr addrspace(1) %object) gc "statepoint-example" {
  ret void
}
