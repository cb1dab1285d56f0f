; passes: lower-generic-pointers<whole-program>
; llvm: 15-
; lacks: addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define internal spir_func void @own(ptr addrspace(4) %p) {
  store i32 1, ptr addrspace(4) %p
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %given = load ptr, ptr addrspace(1) %buffer
  %callee = select i1 %c, ptr %given, ptr @own
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  call spir_func void %callee(ptr addrspace(4) %local)
  ret void
}
