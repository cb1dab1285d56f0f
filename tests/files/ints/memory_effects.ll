; what: a function that wrote through a pointer argument still counts as writing
; passes: replace-ptrs-with-ints,early-cse,gvn
; llvm: 16-20
; prints: 7
define internal void @set(ptr %p) noinline nounwind willreturn memory(argmem: write) {
  store i32 7, ptr %p
  ret void
}
@format = constant [3 x i8] c"%d\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %slot = alloca i32
  store i32 1, ptr %slot
  call void @set(ptr %slot) memory(argmem: write)
  %value = load i32, ptr %slot
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret i32 0
}
