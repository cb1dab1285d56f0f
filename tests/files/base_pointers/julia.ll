; what: twins are tracked pointers, and untracked memory has no base
; passes: lower-base-pointers<julia>
; llvm: 15-
declare ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11))
declare ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10), ptr)
define ptr addrspace(11) @f(ptr addrspace(10) %object, ptr addrspace(10) %memory, ptr %stack, i1 noundef %c, i1 noundef %d) {
  %fields = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %untracked = addrspacecast ptr %stack to ptr addrspace(11)
  %data = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %memory, ptr %stack)
  %element = addrspacecast ptr addrspace(13) %data to ptr addrspace(11)
  %either = select i1 %c, ptr addrspace(11) %fields, ptr addrspace(11) %untracked
  %any = select i1 %d, ptr addrspace(11) %either, ptr addrspace(11) %element
  %base = call ptr addrspace(11) @llvm.experimental.gc.get.pointer.base.p11.p11(ptr addrspace(11) %any)
  ret ptr addrspace(11) %base
}
