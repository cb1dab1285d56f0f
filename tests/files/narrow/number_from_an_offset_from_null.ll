; What is added to null may be a whole address from the host.
; passes: narrow-addrspaces
; llvm: 15-
; has: store i32 1, ptr addrspace\(4\)
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(3) %t, i1 %c, i64 %n) {
 %g = addrspacecast ptr addrspace(3) %t to ptr addrspace(4)
 %s = select i1 %c, ptr addrspace(4) %g, ptr addrspace(4) null
 %e = getelementptr i8, ptr addrspace(4) %s, i64 %n
 %i = ptrtoint ptr addrspace(4) %e to i64
 %j = and i64 %i, -16
 %p = inttoptr i64 %j to ptr addrspace(4)
 store i32 1, ptr addrspace(4) %p
 ret void }
