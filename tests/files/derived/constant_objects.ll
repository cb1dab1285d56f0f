; what: Julia's marked constants are objects, so they may join tracked pointers; beside a stack slot they stay untracked
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
@empty = global ptr null, !julia.constgv !0
declare void @use(ptr addrspace(11), ptr addrspace(11), ptr addrspace(13))

define void @f(ptr addrspace(10) %object, i1 noundef %c) {
  %slot = alloca i64
  %constant = load ptr, ptr @empty
  %of_constant = addrspacecast ptr %constant to ptr addrspace(11)
  %of_object = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %of_slot = addrspacecast ptr %slot to ptr addrspace(11)
  %tracked = select i1 %c, ptr addrspace(11) %of_constant, ptr addrspace(11) %of_object
  %untracked = select i1 %c, ptr addrspace(11) %of_constant, ptr addrspace(11) %of_slot
  %first = load ptr addrspace(13), ptr addrspace(11) %of_constant
  %second = load ptr addrspace(13), ptr addrspace(11) %of_object
  %data = select i1 %c, ptr addrspace(13) %first, ptr addrspace(13) %second
  call void @use(ptr addrspace(11) %tracked, ptr addrspace(11) %untracked, ptr addrspace(13) %data)
  ret void
}

!0 = !{}
