define i64 @f(ptr addrspace(10) %t) {
entry:
  %p = addrspacecast ptr addrspace(10) %t to ptr
  %r.lifted = getelementptr i64, ptr %p, i64 1
  %v = load i64, ptr %r.lifted, align 4
  ret i64 %v
}
