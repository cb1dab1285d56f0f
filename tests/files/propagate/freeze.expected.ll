define i64 @f(ptr %p) {
entry:
  %r.lifted = freeze ptr %p
  %v = load i64, ptr %r.lifted, align 4
  ret i64 %v
}
