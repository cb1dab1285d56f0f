; passes: lower-base-pointers<julia>
; llvm: 15-
; refuse: `swifterror` slot
declare ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11))

define ptr addrspace(11) @f(ptr addrspace(10) swifterror %array) {
  %data = load ptr addrspace(13), ptr addrspace(10) %array
  %probe = addrspacecast ptr addrspace(13) %data to ptr addrspace(11)
  %base = call ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11) %probe)
  ret ptr addrspace(11) %base
}
