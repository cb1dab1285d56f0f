; what: what only suits pointers goes, `argmemonly` included, and the rest stays
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-15
declare noalias align 16 ptr @malloc(i64) allocsize(0) allockind("alloc")
declare void @fill(ptr nocapture nonnull noundef, ptr byval(i64) align 8, ptr nest) argmemonly nounwind "kept"="yes"
declare void @make(ptr sret(i64))
declare ptr @same(ptr returned)
declare i32 @printf(ptr, ...)
define ptr @f(ptr byref(i64) %out, ptr dereferenceable(8) %in) {
  %p = load atomic volatile ptr, ptr %in acquire, align 16, !nonnull !0, !noundef !0
  call void @fill(ptr nonnull %p, ptr byval(i64) align 8 %p, ptr nest %out) argmemonly [ "deopt"(ptr %p) ]
  call i32 (ptr, ...) @printf(ptr %p, ptr nonnull %in, ptr byval(i8) %out)
  %pair = cmpxchg ptr %in, ptr %p, ptr null seq_cst monotonic
  %old = extractvalue { ptr, i1 } %pair, 0
  ret ptr %old
}
define ptr @tail(ptr %p) {
  %r = musttail call ptr @same(ptr %p)
  ret ptr %r
}
!0 = !{}
