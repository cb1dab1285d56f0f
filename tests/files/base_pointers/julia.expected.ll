declare ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10), ptr)
define ptr addrspace(11) @f(ptr addrspace(10) %object, ptr addrspace(10) %memory, ptr %stack, i1 noundef %c, i1 noundef %d) {
  %fields = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %untracked = addrspacecast ptr %stack to ptr addrspace(11)
  %data = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %memory, ptr %stack)
  %element = addrspacecast ptr addrspace(13) %data to ptr addrspace(11)
  %either.base = select i1 %c, ptr addrspace(10) %object, ptr addrspace(10) null, !is_base_value !0
  %either = select i1 %c, ptr addrspace(11) %fields, ptr addrspace(11) %untracked
  %any.base = select i1 %d, ptr addrspace(10) %either.base, ptr addrspace(10) %memory, !is_base_value !0
  %any = select i1 %d, ptr addrspace(11) %either, ptr addrspace(11) %element
  %1 = addrspacecast ptr addrspace(10) %any.base to ptr addrspace(11)
  ret ptr addrspace(11) %1
}
!0 = !{}
