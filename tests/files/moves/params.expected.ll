@callback = global ptr @taken
@llvm.used = appending global [1 x ptr] [ptr @same], section "llvm.metadata"
declare void @declared(ptr)
define void @taken(ptr %p) {
  ret void
}
define ptr @same(ptr addrspace(1) noundef align 8 %p, ptr addrspace(3) %elsewhere, ptr addrspace(1) %unused) {
  %p.cast = addrspacecast ptr addrspace(1) %p to ptr
  %1 = addrspacecast ptr null to ptr addrspace(1)
  %again = musttail call ptr @same(ptr addrspace(1) %p, ptr addrspace(3) %elsewhere, ptr addrspace(1) %1)
  ret ptr %again
}
