; passes: replace-ptrs-with-ints<keep-external>,verify-ptrs-as-ints<keep-external>
; llvm: 15-
declare ptr @g()
declare void @h()
declare void @u(ptr)
declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
e:
  %p = invoke ptr @g() to label %ok unwind label %cl
ok:
  %q = getelementptr {i32}, ptr %p, i32 0, i32 0
  invoke void @h() to label %x unwind label %cs
cs:
  %s = catchswitch within none [label %c] unwind label %cl
c:
  %t = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %t to label %x
cl:
  %r = phi ptr [ null, %e ], [ %q, %cs ]
  %k = cleanuppad within none []
  call void @u(ptr %r) [ "funclet"(token %k) ]
  cleanupret from %k unwind to caller
x:
  ret void
}
