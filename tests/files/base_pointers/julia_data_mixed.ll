; what: the lanes that the mask leaves out belong to another array
; passes: lower-base-pointers<julia>
; llvm: 17-
; refuse: mixes array data with other pointers
declare ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11))
declare <2 x ptr addrspace(13)> @llvm.masked.load.v2p13.p10(ptr addrspace(10), i32, <2 x i1>, <2 x ptr addrspace(13)>)
define ptr addrspace(11) @f(ptr addrspace(10) %array, ptr addrspace(10) %other, <2 x i1> %mask) {
  %rest = load <2 x ptr addrspace(13)>, ptr addrspace(10) %other
  %all = call <2 x ptr addrspace(13)> @llvm.masked.load.v2p13.p10(ptr addrspace(10) %array, i32 8, <2 x i1> %mask, <2 x ptr addrspace(13)> %rest)
  %data = extractelement <2 x ptr addrspace(13)> %all, i64 1
  %probe = addrspacecast ptr addrspace(13) %data to ptr addrspace(11)
  %r = call ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11) %probe)
  ret ptr addrspace(11) %r
}
