@g = global i64 0
define i64 @f(i64 %i) {
entry:
  %r = getelementptr i64, i64* @g, i64 %i
  %v = load i64, i64* %r, align 4
  ret i64 %v
}
