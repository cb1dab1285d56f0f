@callback = global ptr @taken
declare i32 @personality(...)
declare ptr @outside(ptr)
define internal i64 @inside(i64 %p) {
  ret i64 %p
}
define internal void @taken(ptr %p) {
  ret void
}
define ptr @visible(ptr %p, ptr %function, i1 %c) personality ptr @personality {
entry:
  %p.int = ptrtoint ptr %p to i64
  %a = call i64 @inside(i64 %p.int)
  %0 = inttoptr i64 %a to ptr
  call void %function(ptr %0)
  br i1 %c, label %try, label %done
try:
  %1 = inttoptr i64 %a to ptr
  %b = invoke ptr @outside(ptr %1)
          to label %try.done_crit_edge unwind label %pad
try.done_crit_edge:
  %b.int = ptrtoint ptr %b to i64
  br label %done
pad:
  %caught = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %caught
done:
  %r = phi i64 [ %a, %entry ], [ %b.int, %try.done_crit_edge ]
  %2 = inttoptr i64 %r to ptr
  ret ptr %2
}
