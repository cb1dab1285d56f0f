define i64 @f(ptr addrspace(10) %t) {
entry:
  %p = addrspacecast ptr addrspace(10) %t to ptr
  %r = getelementptr i64, ptr %p, i64 1
  %v = load i64, ptr %r, align 4
  ret i64 %v
}
