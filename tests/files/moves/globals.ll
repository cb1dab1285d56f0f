; what: metadata that names a global directly still does
; passes: move-globals<to=2;constants;name=table*;name=other>
; llvm: 15-
$group = comdat any
@table = constant [2 x ptr] [ptr @table, ptr getelementptr (i8, ptr @other, i64 64)], section "data", comdat($group), align 32, !note !0
@other = external constant [8 x i64]
@table.mutable = global ptr @table
@unmatched = constant i8 0
@alias = alias i8, ptr @table
@llvm.used = appending global [1 x ptr] [ptr @table], section "llvm.metadata"
define ptr addrspace(2) @f() {
  store i8 0, ptr @other
  ret ptr addrspace(2) addrspacecast (ptr @table to ptr addrspace(2))
}
!notes = !{!0}
!0 = !{ptr @other, i64 ptrtoint (ptr @table to i64)}
