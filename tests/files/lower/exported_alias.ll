; passes: lower-generic-pointers<declarations>
; llvm: 15-
; has: store i32 1, ptr addrspace\(3\)
target datalayout = "e-i64:64"
target triple = "spir64"
@api = alias void (ptr addrspace(4)), ptr @impl
define internal spir_func void @impl(ptr addrspace(4) %p) {
  store i32 1, ptr addrspace(4) %p
  ret void
}
