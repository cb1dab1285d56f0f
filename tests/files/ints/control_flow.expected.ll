@info = external global ptr
@resolved = ifunc void (ptr), ptr @resolve
declare i32 @personality(...)
declare i64 @may_throw(i64)
define internal ptr @resolve() {
  ret ptr @jump
}
define internal void @jump(i64 %list) {
entry:
  %0 = ptrtoint ptr blockaddress(@jump, %end) to i64
  %1 = inttoptr i64 %list to ptr
  %label = va_arg ptr %1, ptr
  %label.int = ptrtoint ptr %label to i64
  %other = call ptr asm "", "=r,r,i"(ptr %label, ptr getelementptr (i8, ptr @info, i64 8))
  %other.int = ptrtoint ptr %other to i64
  %none = icmp eq i64 %other.int, 0
  %target = select i1 %none, i64 %0, i64 %label.int
  %2 = inttoptr i64 %target to ptr
  indirectbr ptr %2, [label %end]
end:
  ret void
dead:                                             ; No predecessors!
  %3 = inttoptr i64 poison to ptr
  store i8 0, ptr %3, align 1
  unreachable
}
define internal i64 @catch(i1 %c) personality ptr @personality {
entry:
  %info.int = ptrtoint ptr @info to i64
  %0 = add i64 %info.int, 16
  br i1 %c, label %try, label %done
try:
  %got = invoke i64 @may_throw(i64 %0)
          to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 }
          catch ptr getelementptr (i8, ptr @info, i64 8)
  %exception = extractvalue { ptr, i32 } %caught, 0
  %exception.int = ptrtoint ptr %exception to i64
  br label %done
done:
  %r = phi i64 [ 0, %entry ], [ %got, %try ], [ %exception.int, %pad ]
  ret i64 %r
}
