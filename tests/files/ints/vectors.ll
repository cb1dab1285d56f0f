; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
@g = global i8 0
define <2 x i1> @fixed(ptr %p, <2 x i32> %indices) {
  %lanes = getelementptr i32, ptr %p, <2 x i32> %indices
  %mixed = shufflevector <2 x ptr> %lanes, <2 x ptr> <ptr @g, ptr null>, <2 x i32> <i32 0, i32 2>
  %frozen = freeze <2 x ptr> %mixed
  %same = icmp eq <2 x ptr> %frozen, zeroinitializer
  ret <2 x i1> %same
}
define ptr @scalable(ptr %p, i64 %index) {
  %q = getelementptr <vscale x 4 x i32>, ptr %p, i64 %index, i64 1
  ret ptr %q
}
