; The passes that follow get the new target, whose layout folds the size.
; passes: retarget<triple=i686-unknown-linux-gnu>,codegenprepare,instsimplify
; llvm: 18-
; has: ret i32 8
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_func i32 @size() {
  %end = getelementptr i64, ptr null, i32 1
  %size = ptrtoint ptr %end to i32
  ret i32 %size
}
