; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
declare void @h()
declare i32 @__CxxFrameHandler3(...)
define void @f(ptr byval(i32) %a) personality ptr @__CxxFrameHandler3 {
  invoke void @h() to label %x unwind label %cl
cl:
  %k = cleanuppad within none [ptr %a]
  cleanupret from %k unwind to caller
x:
  ret void
}
