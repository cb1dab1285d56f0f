; passes: replace-ptrs-with-ints<keep-external>,verify-ptrs-as-ints<keep-external>
; llvm: 15-
declare ptr @g()
declare i32 @pers(...)
define ptr @f(i32 %k) personality ptr @pers {
e:
  %p = invoke ptr @g() to label %ok unwind label %lp
ok:
  switch i32 %k, label %o [ i32 0, label %j
                            i32 1, label %j ]
o:
  br label %j
j:
  %r = phi ptr [ %p, %ok ], [ %p, %ok ], [ null, %o ]
  ret ptr %r
lp:
  %l = landingpad { ptr, i32 } cleanup
  ret ptr null
}
