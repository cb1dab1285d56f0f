declare ptr @g()
declare void @h()
declare void @u(ptr)
declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
e:
  %p = invoke ptr @g()
          to label %ok unwind label %cl
ok:
  %p.int = ptrtoint ptr %p to i64
  invoke void @h()
          to label %x unwind label %cs
cs:
  %s = catchswitch within none [label %c] unwind label %cl
c:
  %t = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %t to label %x
cl:
  %r = phi i64 [ 0, %e ], [ %p.int, %cs ]
  %k = cleanuppad within none []
  %0 = inttoptr i64 %r to ptr
  call void @u(ptr %0) [ "funclet"(token %k) ]
  cleanupret from %k unwind to caller
x:
  ret void
}
