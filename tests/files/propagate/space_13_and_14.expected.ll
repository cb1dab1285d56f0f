define i64 @f(ptr %p) {
entry:
  %b = addrspacecast ptr %p to ptr addrspace(14)
  store i64 1, ptr %p, align 4
  store i64 2, ptr addrspace(14) %b, align 4
  ret i64 0
}
