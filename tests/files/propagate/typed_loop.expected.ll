define i64 @f(i64* %p, i1 %b) {
entry:
  br label %l
l:
  %r.lifted = phi i64* [ %p, %entry ], [ %n.lifted, %l ]
  %n.lifted = getelementptr i64, i64* %r.lifted, i64 1
  br i1 %b, label %l, label %o
o:
  %v = load i64, i64* %r.lifted, align 4
  ret i64 %v
}
