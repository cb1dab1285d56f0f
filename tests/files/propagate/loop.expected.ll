define i64 @f(ptr %p, i1 %b) {
entry:
  br label %l
l:
  %r.lifted = phi ptr [ %p, %entry ], [ %n.lifted, %l ]
  %n.lifted = getelementptr i64, ptr %r.lifted, i64 1
  br i1 %b, label %l, label %o
o:
  %v = load i64, ptr %r.lifted, align 4
  ret i64 %v
}
