define i64 @f(ptr addrspace(1) %p) {
entry:
  %r = getelementptr i64, ptr addrspace(1) %p, i64 1
  %v = load i64, ptr addrspace(1) %r, align 4
  ret i64 %v
}
