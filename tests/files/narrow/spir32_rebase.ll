; passes: narrow-addrspaces
; llvm: 15-
; has: store i32 1, ptr addrspace\(4\)
target datalayout = "e-p:32:32-i64:64-G1"
target triple = "spir"
; new = to + (p - from). slots[0] holds (uintptr_t)(generic int *)l, slots[1] the generic address of a global buffer.
define spir_kernel void @k(ptr addrspace(3) %l, ptr addrspace(1) %slots) {
  %p = addrspacecast ptr addrspace(3) %l to ptr addrspace(4)
  %i = ptrtoint ptr addrspace(4) %p to i32
  %from = load i32, ptr addrspace(1) %slots
  %s1 = getelementptr i32, ptr addrspace(1) %slots, i32 1
  %to = load i32, ptr addrspace(1) %s1
  %d = sub i32 %i, %from
  %n = add i32 %to, %d
  %q = inttoptr i32 %n to ptr addrspace(4)
  store i32 1, ptr addrspace(4) %q
  ret void
}
