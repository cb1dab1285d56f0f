define i64 @f(ptr %p) {
entry:
  %r = freeze ptr %p
  %v = load i64, ptr %r, align 4
  ret i64 %v
}
