declare ptr @g()
declare i32 @pers(...)
define ptr @f(i32 %k) personality ptr @pers {
e:
  %p = invoke ptr @g()
          to label %ok unwind label %lp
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
  %0 = inttoptr i64 %r to ptr
  ret ptr %0
lp:
  %l = landingpad { ptr, i32 }
          cleanup
  %1 = inttoptr i64 0 to ptr
  ret ptr %1
}
