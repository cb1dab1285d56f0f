; what: as a tracked base, the stack slot would reach the collector
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
; refuse: %either in @f merges tracked pointers with untracked ones
define i64 @f(ptr addrspace(10) %object, i1 %c) {
  %slot = alloca i64
  %on_stack = addrspacecast ptr %slot to ptr addrspace(11)
  %on_heap = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %either = select i1 %c, ptr addrspace(11) %on_stack, ptr addrspace(11) %on_heap
  %value = load i64, ptr addrspace(11) %either
  ret i64 %value
}
