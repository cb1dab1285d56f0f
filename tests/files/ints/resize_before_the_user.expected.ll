define void @f(i64 %address, i32 %narrow) {
  %value = zext i32 %narrow to i64
  %1 = inttoptr i64 %address to ptr
  store i64 %value, ptr %1, align 8
  ret void
}
