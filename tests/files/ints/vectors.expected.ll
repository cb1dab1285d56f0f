@g = global i8 0
define <2 x i1> @fixed(i64 %p, <2 x i32> %indices) {
  %g.int = ptrtoint ptr @g to i64
  %1 = insertelement <2 x i64> poison, i64 %g.int, i64 0
  %2 = insertelement <2 x i64> %1, i64 0, i64 1
  %3 = sext <2 x i32> %indices to <2 x i64>
  %4 = mul <2 x i64> %3, <i64 4, i64 4>
  %5 = insertelement <2 x i64> zeroinitializer, i64 %p, i64 0
  %6 = shufflevector <2 x i64> %5, <2 x i64> poison, <2 x i32> zeroinitializer
  %lanes = add <2 x i64> %6, %4
  %mixed = shufflevector <2 x i64> %lanes, <2 x i64> %2, <2 x i32> <i32 0, i32 2>
  %frozen = freeze <2 x i64> %mixed
  %same = icmp eq <2 x i64> %frozen, zeroinitializer
  ret <2 x i1> %same
}
define i64 @scalable(i64 %p, i64 %index) {
  %1 = mul i64 %index, 16
  %2 = call i64 @llvm.vscale.i64()
  %3 = mul i64 %1, %2
  %4 = add i64 %3, 4
  %q = add i64 %p, %4
  ret i64 %q
}
declare i64 @llvm.vscale.i64() #0
attributes #0 = { nocallback nofree nosync nounwind readnone willreturn }
