define i64 @f(ptr %q) {
entry:
  %p = getelementptr i64, ptr %q, i64 2
  %r = getelementptr i64, ptr %p, i64 1
  %v = load i64, ptr %r, align 4
  ret i64 %v
}
