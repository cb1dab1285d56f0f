declare i64 @malloc(i64)
declare void @fill(i64 noundef, ptr byval(i64) align 8, ptr nest) #0
declare void @make(ptr sret(i64))
declare i64 @same(i64 returned)
declare i32 @printf(i64, ...)
define i64 @f(ptr byref(i64) %out, i64 %in) {
  %1 = inttoptr i64 %in to ptr
  %p = load atomic volatile i64, ptr %1 acquire, align 16, !noundef !0
  %2 = inttoptr i64 %p to ptr
  %3 = inttoptr i64 %p to ptr
  call void @fill(i64 %p, ptr byval(i64) align 8 %2, ptr nest %out) [ "deopt"(ptr %3) ]
  %4 = call i32 (i64, ...) @printf(i64 %p, i64 %in, ptr byval(i8) %out)
  %5 = inttoptr i64 %in to ptr
  %6 = inttoptr i64 %p to ptr
  %7 = inttoptr i64 0 to ptr
  %pair = cmpxchg ptr %5, ptr %6, ptr %7 seq_cst monotonic, align 8
  %old = extractvalue { ptr, i1 } %pair, 0
  %old.int = ptrtoint ptr %old to i64
  ret i64 %old.int
}
define i64 @tail(i64 %p) {
  %r = musttail call i64 @same(i64 %p)
  ret i64 %r
}
attributes #0 = { nounwind "kept"="yes" }
!0 = !{}
