; what: casts that return to the collected space do not start a new object
; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
define ptr addrspace(1) @f(ptr addrspace(1) %a) {
  %inside = getelementptr i8, ptr addrspace(1) %a, i64 8
  %out = addrspacecast ptr addrspace(1) %inside to ptr
  %back = addrspacecast ptr %out to ptr addrspace(1)
  %base = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %back)
  ret ptr addrspace(1) %base
}
