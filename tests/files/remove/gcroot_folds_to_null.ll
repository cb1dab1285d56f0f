; what: the root of a slot that holds no pointer needs metadata that is not null
; passes: remove-julia-addrspaces
; llvm: 15-
; refuse: takes a cast that might fold to null
declare void @llvm.gcroot(ptr, ptr)
define void @f() gc "shadow-stack" {
  %slot = alloca i64
  call void @llvm.gcroot(ptr %slot, ptr addrspacecast (ptr addrspace(10) null to ptr))
  ret void
}
