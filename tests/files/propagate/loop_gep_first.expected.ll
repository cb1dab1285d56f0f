define i64 @f(ptr %p, i1 %b) {
entry:
  br label %l
l:
  %h = phi ptr [ %p, %entry ], [ %r, %l ]
  %r = getelementptr i64, ptr %h, i64 1
  br i1 %b, label %l, label %o
o:
  %v = load i64, ptr %r, align 4
  ret i64 %v
}
