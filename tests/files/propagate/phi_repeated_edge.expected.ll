define i64 @f(ptr %p, i1 %b) {
entry:
  %x = bitcast ptr %p to ptr
  br i1 %b, label %o, label %o
o:
  %r = phi ptr [ %x, %entry ], [ %x, %entry ]
  %v = load i64, ptr %r, align 4
  ret i64 %v
}
