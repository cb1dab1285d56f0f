define i64 @f(ptr %p) {
entry:
  %r.lifted = getelementptr i64, ptr %p, i64 1
  %v = load i64, ptr %r.lifted, align 4
  ret i64 %v
}
