; what: from LLVM 22 a lifetime marker is only valid on the alloca itself
; passes: move-allocas<to=5>,replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 22-
define void @f() {
  %a = alloca ptr
  call void @llvm.lifetime.start.p0(ptr %a)
  store ptr %a, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}
