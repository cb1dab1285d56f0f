define i64 @f(i32 %k) {
e:
  %p = callbr ptr asm "", "=r,!i"()
          to label %ok [label %o]
ok:
  %p.int = ptrtoint ptr %p to i64
  switch i32 %k, label %o [
    i32 0, label %j
    i32 1, label %j
  ]
o:
  br label %j
j:
  %r = phi i64 [ %p.int, %ok ], [ %p.int, %ok ], [ 0, %o ]
  ret i64 %r
}
