declare noundef nonnull ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) noundef nonnull, ptr noundef nonnull)
define <2 x i64> @f(ptr addrspace(10) %a, ptr %of_a, ptr addrspace(10) %b, ptr %of_b, <2 x i1> noundef %lanes, i1 %c) {
  %first = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %a, ptr %of_a)
  %second = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %b, ptr %of_b)
  %c.frozen = freeze i1 %c
  %either.base = select i1 %c.frozen, ptr addrspace(10) %a, ptr addrspace(10) %b
  %either.data = select i1 %c.frozen, ptr %of_a, ptr %of_b
  %either.offset = select i1 %c.frozen, i64 0, i64 16
  %1 = call noundef nonnull ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) noundef nonnull %either.base, ptr noundef nonnull %either.data)
  %either = getelementptr i8, ptr addrspace(13) %1, i64 %either.offset
  store i64 0, ptr addrspace(13) %either, align 4
  %2 = mul <2 x i64> <i64 0, i64 1>, <i64 8, i64 8>
  %3 = insertelement <2 x ptr addrspace(10)> zeroinitializer, ptr addrspace(10) %a, i64 0
  %4 = shufflevector <2 x ptr addrspace(10)> %3, <2 x ptr addrspace(10)> poison, <2 x i32> zeroinitializer
  %5 = insertelement <2 x ptr addrspace(10)> zeroinitializer, ptr addrspace(10) %b, i64 0
  %6 = shufflevector <2 x ptr addrspace(10)> %5, <2 x ptr addrspace(10)> poison, <2 x i32> zeroinitializer
  %each.base = select <2 x i1> %lanes, <2 x ptr addrspace(10)> %4, <2 x ptr addrspace(10)> %6
  %7 = insertelement <2 x ptr> zeroinitializer, ptr %of_a, i64 0
  %8 = shufflevector <2 x ptr> %7, <2 x ptr> poison, <2 x i32> zeroinitializer
  %9 = insertelement <2 x ptr> zeroinitializer, ptr %of_b, i64 0
  %10 = shufflevector <2 x ptr> %9, <2 x ptr> poison, <2 x i32> zeroinitializer
  %each.data = select <2 x i1> %lanes, <2 x ptr> %8, <2 x ptr> %10
  %each.offset = select <2 x i1> %lanes, <2 x i64> %2, <2 x i64> zeroinitializer
  %11 = extractelement <2 x ptr addrspace(10)> %each.base, i64 0
  %12 = extractelement <2 x ptr> %each.data, i64 0
  %13 = call noundef nonnull ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) noundef nonnull %11, ptr noundef nonnull %12)
  %14 = insertelement <2 x ptr addrspace(13)> zeroinitializer, ptr addrspace(13) %13, i64 0
  %15 = extractelement <2 x ptr addrspace(10)> %each.base, i64 1
  %16 = extractelement <2 x ptr> %each.data, i64 1
  %17 = call noundef nonnull ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) noundef nonnull %15, ptr noundef nonnull %16)
  %18 = insertelement <2 x ptr addrspace(13)> %14, ptr addrspace(13) %17, i64 1
  %each = getelementptr i8, <2 x ptr addrspace(13)> %18, <2 x i64> %each.offset
  %values = call <2 x i64> @gather(<2 x ptr addrspace(13)> %each)
  ret <2 x i64> %values
}
declare <2 x i64> @gather(<2 x ptr addrspace(13)>)
