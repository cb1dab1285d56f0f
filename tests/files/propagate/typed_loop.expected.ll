define i64 @f(i64* %p, i1 %b) {
entry:
  br label %l
l:
  %r = phi i64* [ %p, %entry ], [ %n, %l ]
  %n = getelementptr i64, i64* %r, i64 1
  br i1 %b, label %l, label %o
o:
  %v = load i64, i64* %r, align 4
  ret i64 %v
}
