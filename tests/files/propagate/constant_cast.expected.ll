@g = global i64 0
define i64 @f(i64 %i) {
entry:
  %r = getelementptr i64, ptr @g, i64 %i
  %v = load i64, ptr %r, align 4
  ret i64 %v
}
