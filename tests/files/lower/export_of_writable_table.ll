; passes: lower-generic-pointers
; llvm: 15-
; refuse: cannot lower @table
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@table = addrspace(1) global [1 x ptr] [ptr @put]
define internal spir_func void @put(ptr addrspace(4) %cell) {
  store i32 1, ptr addrspace(4) %cell
  ret void
}
