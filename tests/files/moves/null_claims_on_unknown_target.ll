; what: nothing says what null is there
; passes: move-params<to=1>
; llvm: 15-
; lacks: nonnull
; lacks: dereferenceable_or_null
; has: dereferenceable\(4\)
target triple = "kalimba"
define void @f(ptr nonnull dereferenceable(4) %p, ptr dereferenceable_or_null(8) %q) {
  call void @f(ptr nonnull %p, ptr dereferenceable_or_null(8) %q)
  ret void
}
