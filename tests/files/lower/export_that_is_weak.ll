; passes: lower-generic-pointers
; llvm: 15-
; refuse: `whole-program`
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define weak spir_func void @put(ptr addrspace(4) %cell) {
  store i32 1, ptr addrspace(4) %cell
  ret void
}
