$group = comdat any
@table = addrspace(2) constant [2 x ptr] [ptr addrspacecast (ptr addrspace(2) @table to ptr), ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(2) @other to ptr), i64 64)], section "data", comdat($group), align 32, !note !0
@other = external addrspace(2) constant [8 x i64]
@table.mutable = global ptr addrspacecast (ptr addrspace(2) @table to ptr)
@unmatched = constant i8 0
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(2) @table to ptr)], section "llvm.metadata"
@alias = alias i8, addrspacecast (ptr addrspace(2) @table to ptr)
define ptr addrspace(2) @f() {
  store i8 0, ptr addrspacecast (ptr addrspace(2) @other to ptr), align 1
  ret ptr addrspace(2) @table
}
!notes = !{!0}
!0 = !{ptr addrspace(2) @other, i64 ptrtoint (ptr addrspacecast (ptr addrspace(2) @table to ptr) to i64)}
