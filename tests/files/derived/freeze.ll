; what: the frozen pointer and the merge must agree even if the GEP is poison, so both are made from frozen parts
; passes: split-derived-pointers<complete>
; llvm: 15-
define i1 @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %i, i1 noundef %c) {
  %element = getelementptr inbounds i32, ptr addrspace(1) %a, i64 %i
  %frozen = freeze ptr addrspace(1) %element
  %either = select i1 %c, ptr addrspace(1) %frozen, ptr addrspace(1) %b
  %is_same = icmp eq ptr addrspace(1) %either, %frozen
  ret i1 %is_same
}
