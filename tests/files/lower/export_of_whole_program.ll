; passes: lower-generic-pointers<whole-program>
; llvm: 15-
; has: define weak spir_func void @put\(i64
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define weak spir_func void @put(ptr addrspace(4) %cell) {
  store i32 1, ptr addrspace(4) %cell
  ret void
}
