; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
define ptr @f(i32 %k) {
e:
  %p = callbr ptr asm "", "=r,!i"() to label %ok [label %o]
ok:
  switch i32 %k, label %o [ i32 0, label %j
                            i32 1, label %j ]
o:
  br label %j
j:
  %r = phi ptr [ %p, %ok ], [ %p, %ok ], [ null, %o ]
  ret ptr %r
}
