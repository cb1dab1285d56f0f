; Bytes from memory hold a base, and a round trip through bytes keeps the base.
; passes: lower-base-pointers
; llvm: 23-
; has: ret ptr addrspace\(1\) %loaded
; has: ret ptr addrspace\(1\) %object
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
define ptr addrspace(1) @from_memory(ptr %slot, b64 %other, i1 %c) {
  %bytes = load b64, ptr %slot
  %either = select i1 %c, b64 %bytes, b64 %other
  %loaded = bitcast b64 %either to ptr addrspace(1)
  %field = getelementptr i8, ptr addrspace(1) %loaded, i64 8
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %field)
  ret ptr addrspace(1) %base
}
define ptr addrspace(1) @round_trip(ptr addrspace(1) %object) {
  %field = getelementptr i8, ptr addrspace(1) %object, i64 8
  %bytes = bitcast ptr addrspace(1) %field to b64
  %again = bitcast b64 %bytes to ptr addrspace(1)
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %again)
  ret ptr addrspace(1) %base
}
