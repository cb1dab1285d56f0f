; The fields of a struct that does not escape narrow one by one.
; passes: narrow-addrspaces<complete>
; llvm: 15-
; has: load i32, ptr addrspace\(1\)
; has: store i32 %value, ptr addrspace\(3\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
%Pair = type { ptr addrspace(4), ptr addrspace(4) }
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local, i1 %c) {
  %pair = alloca %Pair
  %g = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %second = getelementptr %Pair, ptr %pair, i64 0, i32 1
  store ptr addrspace(4) %g, ptr %pair
  store ptr addrspace(4) %l, ptr %second
  %from = load ptr addrspace(4), ptr %pair
  %to = load ptr addrspace(4), ptr %second
  %value = load i32, ptr addrspace(4) %from
  store i32 %value, ptr addrspace(4) %to
  ret void
}
