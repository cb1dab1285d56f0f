; what: shared memory starts at address 0
; passes: move-params<to=3>
; llvm: 15-
; lacks: nonnull
; lacks: dereferenceable_or_null
; has: dereferenceable\(4\)
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr nonnull dereferenceable(4) %p, ptr dereferenceable_or_null(8) %q) {
  call void @f(ptr nonnull %p, ptr dereferenceable_or_null(8) %q)
  ret void
}
