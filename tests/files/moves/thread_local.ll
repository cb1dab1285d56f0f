; passes: move-globals<to=1>
; llvm: 16-
@counter = thread_local global i32 0
declare ptr @llvm.threadlocal.address.p0(ptr)
define i32 @f() {
  %address = call ptr @llvm.threadlocal.address.p0(ptr @counter)
  %value = load i32, ptr %address
  ret i32 %value
}
