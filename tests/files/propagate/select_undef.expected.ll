define i64 @f(ptr %p, i1 %b) {
entry:
  %r = select i1 %b, ptr %p, ptr undef
  %v = load i64, ptr %r, align 4
  ret i64 %v
}
