; what: array data belongs to the array, also where a struct, an exchange or a masked load brings it
; passes: lower-base-pointers<julia>,instcombine
; llvm: 17-
; lacks: ret .* null
; has: (?s)(addrspacecast ptr addrspace\(10\) %array to ptr addrspace\(11\)\s+ret.*){3}
declare ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11))
declare <2 x ptr addrspace(13)> @llvm.masked.load.v2p13.p10(ptr addrspace(10), i32, <2 x i1>, <2 x ptr addrspace(13)>)
define ptr addrspace(11) @header(ptr addrspace(10) %array) {
  %header = load { ptr addrspace(13), i64 }, ptr addrspace(10) %array
  %data = extractvalue { ptr addrspace(13), i64 } %header, 0
  %probe = addrspacecast ptr addrspace(13) %data to ptr addrspace(11)
  %r = call ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11) %probe)
  ret ptr addrspace(11) %r
}
define ptr addrspace(11) @exchanged(ptr addrspace(10) %array) {
  %data = atomicrmw xchg ptr addrspace(10) %array, ptr addrspace(13) null monotonic
  %probe = addrspacecast ptr addrspace(13) %data to ptr addrspace(11)
  %r = call ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11) %probe)
  ret ptr addrspace(11) %r
}
define ptr addrspace(11) @masked(ptr addrspace(10) %array, <2 x i1> %mask) {
  %all = call <2 x ptr addrspace(13)> @llvm.masked.load.v2p13.p10(ptr addrspace(10) %array, i32 8, <2 x i1> %mask, <2 x ptr addrspace(13)> poison)
  %data = extractelement <2 x ptr addrspace(13)> %all, i64 1
  %probe = addrspacecast ptr addrspace(13) %data to ptr addrspace(11)
  %r = call ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11) %probe)
  ret ptr addrspace(11) %r
}
