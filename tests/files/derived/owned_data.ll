; what: julia.gc_loaded keeps its claims where both arguments come from earlier calls
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
declare noundef nonnull ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) noundef nonnull, ptr noundef nonnull)

define <2 x i64> @f(ptr addrspace(10) %a, ptr %of_a, ptr addrspace(10) %b, ptr %of_b, <2 x i1> noundef %lanes, i1 %c) {
  %first = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %a, ptr %of_a)
  %second = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %b, ptr %of_b)
  %element = getelementptr i64, ptr addrspace(13) %second, i64 2
  %either = select i1 %c, ptr addrspace(13) %first, ptr addrspace(13) %element
  store i64 0, ptr addrspace(13) %either
  %firsts = getelementptr i64, ptr addrspace(13) %first, <2 x i64> <i64 0, i64 1>
  %seconds = getelementptr i64, ptr addrspace(13) %second, <2 x i64> zeroinitializer
  %each = select <2 x i1> %lanes, <2 x ptr addrspace(13)> %firsts, <2 x ptr addrspace(13)> %seconds
  %values = call <2 x i64> @gather(<2 x ptr addrspace(13)> %each)
  ret <2 x i64> %values
}
declare <2 x i64> @gather(<2 x ptr addrspace(13)>)
