@empty = global ptr null, !julia.constgv !0
declare void @use(ptr addrspace(11), ptr addrspace(11), ptr addrspace(13))
define void @f(ptr addrspace(10) %object, i1 noundef %c) {
  %slot = alloca i64, align 8
  %constant = load ptr, ptr @empty, align 8
  %of_constant = addrspacecast ptr %constant to ptr addrspace(11)
  %of_object = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %of_slot = addrspacecast ptr %slot to ptr addrspace(11)
  %1 = addrspacecast ptr %constant to ptr addrspace(10)
  %tracked.base = select i1 %c, ptr addrspace(10) %1, ptr addrspace(10) %object
  %tracked = addrspacecast ptr addrspace(10) %tracked.base to ptr addrspace(11)
  %untracked.data = select i1 %c, ptr %constant, ptr %slot
  %untracked = addrspacecast ptr %untracked.data to ptr addrspace(11)
  %first = load ptr addrspace(13), ptr addrspace(11) %of_constant, align 8
  %second = load ptr addrspace(13), ptr addrspace(11) %of_object, align 8
  %2 = addrspacecast ptr %constant to ptr addrspace(10)
  %data.base = select i1 %c, ptr addrspace(10) %2, ptr addrspace(10) %object
  %3 = addrspacecast ptr addrspace(10) %data.base to ptr addrspace(11)
  %data = load ptr addrspace(13), ptr addrspace(11) %3, align 8
  call void @use(ptr addrspace(11) %tracked, ptr addrspace(11) %untracked, ptr addrspace(13) %data)
  ret void
}
!0 = !{}
