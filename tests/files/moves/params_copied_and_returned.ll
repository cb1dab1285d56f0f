; The result would dangle.
; passes: move-params<to=1;copy>
; llvm: 17-
; refuse: might outlive a copy
target datalayout = "e-i64:64"
target triple = "air64-apple-macosx"

define ptr @second(ptr dereferenceable(16) %pair) {
  %at = getelementptr inbounds i8, ptr %pair, i64 8
  ret ptr %at
}
