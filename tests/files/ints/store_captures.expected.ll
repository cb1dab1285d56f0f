define void @f(i64 %p, i64 %q) {
  %1 = inttoptr i64 %q to ptr
  store i64 %p, ptr %1, align 8
  ret void
}
