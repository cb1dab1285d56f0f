; what: the verifier looks through the call to the alloca
; passes: replace-ptrs-with-ints
; llvm: 15-
; refuse: must see through it
declare ptr @id(ptr returned)
define void @f() gc "shadow-stack" {
  %a = alloca ptr
  %c = call ptr @id(ptr %a)
  call void (...) @llvm.localescape(ptr %c)
  ret void
}
declare void @llvm.localescape(...)
