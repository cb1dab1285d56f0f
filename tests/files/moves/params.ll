; passes: move-params<to=1;address-taken=skip>
; llvm: 15-
@callback = global ptr @taken
@llvm.used = appending global [1 x ptr] [ptr @same], section "llvm.metadata"
declare void @declared(ptr)
define void @taken(ptr %p) {
  ret void
}
define ptr @same(ptr noundef returned align 8 %p, ptr addrspace(3) %elsewhere, ptr %unused) {
  %again = musttail call ptr @same(ptr returned %p, ptr addrspace(3) %elsewhere, ptr null)
  ret ptr %again
}
