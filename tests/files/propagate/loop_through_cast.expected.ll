define i64 @f(ptr %p, i1 %b) {
entry:
  br label %l
l:
  %h = phi ptr [ %p, %entry ], [ %h, %l ]
  br i1 %b, label %l, label %o
o:
  %v = load i64, ptr %h, align 4
  ret i64 %v
}
