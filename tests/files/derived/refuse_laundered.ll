; what: made again from %object, the pointer would fall back into its invariant group
; passes: split-derived-pointers<complete>
; llvm: 15-
; refuse: comes from %fresh, which is an intrinsic that marks a derived pointer
declare ptr addrspace(1) @llvm.launder.invariant.group.p1(ptr addrspace(1))

define ptr addrspace(1) @f(ptr addrspace(1) %object, i1 %c) {
  %member = getelementptr i8, ptr addrspace(1) %object, i64 8
  %fresh = call ptr addrspace(1) @llvm.launder.invariant.group.p1(ptr addrspace(1) %member)
  %either = select i1 %c, ptr addrspace(1) %fresh, ptr addrspace(1) %object
  ret ptr addrspace(1) %either
}
