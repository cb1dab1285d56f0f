; what: the first inttoptr is in place only until the second one becomes a zext
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
define void @f(i64 %address, i32 %narrow) {
  %p = inttoptr i64 %address to ptr
  %value = inttoptr i32 %narrow to ptr
  store ptr %value, ptr %p, align 8
  ret void
}
