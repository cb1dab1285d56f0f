; passes: lower-generic-pointers
; llvm: 15-
; refuse: cannot lower @ext
target datalayout = "e-i64:64"
target triple = "spir64"
%S = type { ptr addrspace(4), i32 }
declare spir_func void @ext(ptr byval(%S))
declare spir_func void @mk(ptr sret(%S))
define spir_kernel void @k(ptr addrspace(3) %l) {
  %s = alloca %S
  %p = addrspacecast ptr addrspace(3) %l to ptr addrspace(4)
  store ptr addrspace(4) %p, ptr %s
  call spir_func void @ext(ptr byval(%S) %s)
  call spir_func void @mk(ptr sret(%S) %s)
  %q = load ptr addrspace(4), ptr %s
  store i32 1, ptr addrspace(4) %q
  ret void
}
