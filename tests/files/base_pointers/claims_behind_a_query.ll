; what: LLVM infers these claims from those of the intrinsic, and the answer makes them false
; passes: lower-base-pointers
; llvm: 15-
; has: @base\(ptr addrspace\(1\) nonnull %p\)
; has: @caller\(ptr addrspace\(1\) %p\)
; has: call ptr addrspace\(1\) @base\(ptr addrspace\(1\) %p\)
; has: @other\(ptr addrspace\(1\) [^%]*readnone
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))

define ptr addrspace(1) @base(ptr addrspace(1) nocapture nonnull readnone %p) gc "statepoint-example" {
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %p)
  ret ptr addrspace(1) %base
}

define void @caller(ptr addrspace(1) nocapture readnone %p) {
  %base = call ptr addrspace(1) @base(ptr addrspace(1) nocapture %p)
  store i8 1, ptr addrspace(1) %base
  ret void
}

define void @other(ptr addrspace(1) nocapture readnone %p) {
  ret void
}
