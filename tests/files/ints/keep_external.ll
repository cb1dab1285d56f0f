; what: also, the edge from an invoke to a phi gets a block for the cast
; passes: replace-ptrs-with-ints<keep-external>,verify-ptrs-as-ints<keep-external>
; llvm: 15-
@callback = global ptr @taken
declare i32 @personality(...)
declare ptr @outside(ptr)
define internal ptr @inside(ptr %p) {
  ret ptr %p
}
define internal void @taken(ptr %p) {
  ret void
}
define ptr @visible(ptr %p, ptr %function, i1 %c) personality ptr @personality {
entry:
  %a = call ptr @inside(ptr %p)
  call void %function(ptr %a)
  br i1 %c, label %try, label %done
try:
  %b = invoke ptr @outside(ptr %a) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
done:
  %r = phi ptr [ %a, %entry ], [ %b, %try ]
  ret ptr %r
}
