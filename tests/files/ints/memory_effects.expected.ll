@format = constant [3 x i8] c"%d\00"
define internal void @set(i64 %p) #0 {
  %1 = inttoptr i64 %p to ptr
  store i32 7, ptr %1, align 4
  ret void
}
declare i32 @printf(i64, ...)
define i32 @main() {
  %slot = alloca i32, align 4
  %slot.int = ptrtoint ptr %slot to i64
  store i32 1, ptr %slot, align 4
  call void @set(i64 %slot.int) #1
  %value = load i32, ptr %slot, align 4
  %1 = call i32 (i64, ...) @printf(i64 ptrtoint (ptr @format to i64), i32 %value)
  ret i32 0
}
attributes #0 = { noinline nounwind willreturn memory(write, inaccessiblemem: none) }
attributes #1 = { memory(write, inaccessiblemem: none) }
