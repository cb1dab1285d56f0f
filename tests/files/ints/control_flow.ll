; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
@info = external global ptr
@resolved = ifunc void (ptr), ptr @resolve
declare i32 @personality(...)
declare ptr @may_throw(ptr)
define internal ptr @resolve() {
  ret ptr @jump
}
define internal void @jump(ptr %list) {
entry:
  %label = va_arg ptr %list, ptr
  %other = call ptr asm "", "=r,r,i"(ptr %label, ptr getelementptr (i8, ptr @info, i64 8))
  %none = icmp eq ptr %other, null
  %target = select i1 %none, ptr blockaddress(@jump, %end), ptr %label
  indirectbr ptr %target, [label %end]
end:
  ret void
dead:
  %a = bitcast ptr %b to ptr
  %b = bitcast ptr %a to ptr
  store i8 0, ptr %a
  unreachable
}
define internal ptr @catch(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %try, label %done
try:
  %got = invoke ptr @may_throw(ptr getelementptr (i8, ptr @info, i64 16)) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr getelementptr (i8, ptr @info, i64 8)
  %exception = extractvalue { ptr, i32 } %caught, 0
  br label %done
done:
  %r = phi ptr [ null, %entry ], [ %got, %try ], [ %exception, %pad ]
  ret ptr %r
}
