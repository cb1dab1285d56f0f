define i64 @f(ptr %p, i1 %b) {
entry:
  %r.lifted = select i1 %b, ptr %p, ptr null
  %v = load i64, ptr %r.lifted, align 4
  ret i64 %v
}
