; Julia marks the loads from an immutable argument as invariant. The copy is written, so that turns false.
; passes: move-params<to=1;copy>
; llvm: 17-
; lacks: invariant.load
target datalayout = "e-i64:64"
target triple = "air64-apple-macosx"

define void @k(ptr nocapture readonly align 8 dereferenceable(64) %tuple, i64 %i, ptr addrspace(1) %out) {
  %at = getelementptr inbounds i64, ptr %tuple, i64 %i
  %x = load i64, ptr %at, !invariant.load !0
  store i64 %x, ptr addrspace(1) %out
  ret void
}
!0 = !{}
