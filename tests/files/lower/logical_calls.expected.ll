target datalayout = "e-i64:64-G1"
target triple = "spir64"
define internal spir_func { i64, ptr addrspace(3), ptr addrspace(1) } @next(i64 %p, ptr addrspace(3) %p.as3, ptr addrspace(1) %p.as1) {
  %slot.slot3 = alloca ptr addrspace(3), align 8
  %slot.slot1 = alloca ptr addrspace(1), align 8
  %slot = alloca i64, align 8
  store ptr addrspace(3) %p.as3, ptr %slot.slot3, align 8
  store ptr addrspace(1) %p.as1, ptr %slot.slot1, align 8
  store i64 %p, ptr %slot, align 8
  %again.as3 = load ptr addrspace(3), ptr %slot.slot3, align 8
  %again.as1 = load ptr addrspace(1), ptr %slot.slot1, align 8
  %again = load i64, ptr %slot, align 8
  %next.as3 = getelementptr inbounds i32, ptr addrspace(3) %again.as3, i64 1
  %next.as1 = getelementptr inbounds i32, ptr addrspace(1) %again.as1, i64 1
  %1 = insertvalue { i64, ptr addrspace(3), ptr addrspace(1) } poison, i64 %again, 0
  %2 = insertvalue { i64, ptr addrspace(3), ptr addrspace(1) } %1, ptr addrspace(3) %next.as3, 1
  %3 = insertvalue { i64, ptr addrspace(3), ptr addrspace(1) } %2, ptr addrspace(1) %next.as1, 2
  ret { i64, ptr addrspace(3), ptr addrspace(1) } %3
}
define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %p.as3 = select i1 %c, ptr addrspace(3) %tile, ptr addrspace(3) null
  %p.as1 = select i1 %c, ptr addrspace(1) null, ptr addrspace(1) %buffer
  %p = select i1 %c, i64 2, i64 0
  %1 = call spir_func { i64, ptr addrspace(3), ptr addrspace(1) } @next(i64 %p, ptr addrspace(3) %p.as3, ptr addrspace(1) %p.as1)
  %2 = extractvalue { i64, ptr addrspace(3), ptr addrspace(1) } %1, 1
  %3 = extractvalue { i64, ptr addrspace(3), ptr addrspace(1) } %1, 2
  %q = extractvalue { i64, ptr addrspace(3), ptr addrspace(1) } %1, 0
  %4 = icmp eq i64 %q, 2
  br i1 %4, label %5, label %6
5:
  store i32 0, ptr addrspace(3) %2, align 4
  br label %7
6:
  store i32 0, ptr addrspace(1) %3, align 4
  br label %7
7:
  ret void
}
