; what: without the GEP the verifier would see the wrong slot
; passes: replace-ptrs-with-ints
; llvm: 15-
; refuse: is not `inalloca`
declare void @g(ptr inalloca(i32))
define void @f() {
  %a = alloca i32
  %b = getelementptr i8, ptr %a, i64 0
  call void @g(ptr inalloca(i32) %b)
  ret void
}
