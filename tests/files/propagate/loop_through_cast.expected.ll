define i64 @f(ptr %p, i1 %b) {
entry:
  br label %l
l:
  %h.lifted = phi ptr [ %p, %entry ], [ %h.lifted, %l ]
  br i1 %b, label %l, label %o
o:
  %v = load i64, ptr %h.lifted, align 4
  ret i64 %v
}
