define i1 @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %i, i1 noundef %c) {
  %1 = mul i64 %i, 4
  %frozen.base = freeze ptr addrspace(1) %a
  %frozen.offset = freeze i64 %1
  %frozen = getelementptr i8, ptr addrspace(1) %frozen.base, i64 %frozen.offset
  %either.base = select i1 %c, ptr addrspace(1) %frozen.base, ptr addrspace(1) %b
  %either.offset = select i1 %c, i64 %frozen.offset, i64 0
  %either = getelementptr i8, ptr addrspace(1) %either.base, i64 %either.offset
  %is_same = icmp eq ptr addrspace(1) %either, %frozen
  ret i1 %is_same
}
