define i64 @f(i8* %p, i1 %b) {
entry:
  %x = bitcast i8* %p to i64*
  br i1 %b, label %o, label %o
o:
  %r = phi i64* [ %x, %entry ], [ %x, %entry ]
  %v = load i64, i64* %r, align 4
  ret i64 %v
}
