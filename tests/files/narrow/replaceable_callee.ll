; The linker may choose another body.
; passes: narrow-addrspaces
; llvm: 15-
; has: store i32 1, ptr addrspace\(4\) %a
; lacks: internal
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define weak ptr addrspace(4) @next(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p
  %next = getelementptr i32, ptr addrspace(4) %p, i64 1
  ret ptr addrspace(4) %next
}
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %a = call ptr addrspace(4) @next(ptr addrspace(4) %g)
  %b = call ptr addrspace(4) @next(ptr addrspace(4) %l)
  store i32 1, ptr addrspace(4) %a
  store i32 2, ptr addrspace(4) %b
  ret void
}
