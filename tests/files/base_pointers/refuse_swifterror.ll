; passes: lower-base-pointers<julia>
; llvm: 15-
; refuse: `swifterror` slot
declare ptr addrspace(13) @llvm.experimental.gc.get.pointer.base.p13.p13(ptr addrspace(13))

define ptr addrspace(13) @f(ptr addrspace(10) swifterror %array) {
  %data = load ptr addrspace(13), ptr addrspace(10) %array
  %base = call ptr addrspace(13) @llvm.experimental.gc.get.pointer.base.p13.p13(ptr addrspace(13) %data)
  ret ptr addrspace(13) %base
}
