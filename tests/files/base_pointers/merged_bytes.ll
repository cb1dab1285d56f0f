; No base can follow a derived pointer through a merge of bytes.
; passes: lower-base-pointers
; llvm: 23-
; refuse: is made of bytes that may hold a derived pointer
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
define ptr addrspace(1) @g(ptr addrspace(1) %o, i1 %c, ptr addrspace(1) %o2) {
  %d = getelementptr i8, ptr addrspace(1) %o, i64 8
  %b = bitcast ptr addrspace(1) %d to b64
  %b2 = bitcast ptr addrspace(1) %o2 to b64
  %s = select i1 %c, b64 %b, b64 %b2
  %p = bitcast b64 %s to ptr addrspace(1)
  %r = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %p)
  ret ptr addrspace(1) %r
}
