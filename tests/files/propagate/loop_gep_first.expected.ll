define i64 @f(ptr %p, i1 %b) {
entry:
  br label %l
l:
  %h.lifted = phi ptr [ %p, %entry ], [ %r.lifted, %l ]
  %r.lifted = getelementptr i64, ptr %h.lifted, i64 1
  br i1 %b, label %l, label %o
o:
  %v = load i64, ptr %r.lifted, align 4
  ret i64 %v
}
