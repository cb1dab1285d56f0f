; what: there is no place for the cast
; passes: replace-ptrs-with-ints
; llvm: 17-
; refuse: ends in `catchswitch`
declare void @t()
declare void @u(ptr)
declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
  %a = callbr ptr asm "", "=r"() to label %n []
n:
  invoke void @t() to label %ok unwind label %cs
cs:
  %s = catchswitch within none [label %h] unwind to caller
h:
  %q = phi ptr [ %a, %cs ]
  %p = catchpad within %s [ptr null, i32 0, ptr null]
  call void @u(ptr %q) ["funclet"(token %p)]
  catchret from %p to label %ok
ok:
  ret void
}
