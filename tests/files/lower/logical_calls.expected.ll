target datalayout = "e-i64:64-G1"
target triple = "spir64"
define internal spir_func i64 @next(i64 %p, ptr addrspace(3) %p.local, ptr addrspace(1) %p.global, ptr %next.local1, ptr %next.global2) {
  %slot.local = alloca ptr addrspace(3), align 8
  %slot.global = alloca ptr addrspace(1), align 8
  %slot = alloca i64, align 8
  store ptr addrspace(3) %p.local, ptr %slot.local, align 8
  store ptr addrspace(1) %p.global, ptr %slot.global, align 8
  store i64 %p, ptr %slot, align 8
  %again.local = load ptr addrspace(3), ptr %slot.local, align 8
  %again.global = load ptr addrspace(1), ptr %slot.global, align 8
  %again = load i64, ptr %slot, align 8
  %next.local = getelementptr inbounds i32, ptr addrspace(3) %again.local, i64 1
  %next.global = getelementptr inbounds i32, ptr addrspace(1) %again.global, i64 1
  store ptr addrspace(3) %next.local, ptr %next.local1, align 8
  store ptr addrspace(1) %next.global, ptr %next.global2, align 8
  ret i64 %again
}
define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %1 = alloca ptr addrspace(1), align 8
  %2 = alloca ptr addrspace(3), align 8
  %p.local = select i1 %c, ptr addrspace(3) %tile, ptr addrspace(3) null
  %p.global = select i1 %c, ptr addrspace(1) null, ptr addrspace(1) %buffer
  %p = select i1 %c, i64 2, i64 0
  %q = call spir_func i64 @next(i64 %p, ptr addrspace(3) %p.local, ptr addrspace(1) %p.global, ptr %2, ptr %1)
  %3 = load ptr addrspace(3), ptr %2, align 8
  %4 = load ptr addrspace(1), ptr %1, align 8
  %5 = icmp eq i64 %q, 2
  br i1 %5, label %6, label %7
6:
  store i32 0, ptr addrspace(3) %3, align 4
  br label %8
7:
  store i32 0, ptr addrspace(1) %4, align 4
  br label %8
8:
  ret void
}
