target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = ptrtoint ptr addrspace(1) %buffer to i64
  %1 = ptrtoint ptr addrspace(3) %tile to i64
  %2 = add i64 %1, 5764607523034234880
  %3 = icmp eq ptr addrspace(3) %tile, null
  %l = select i1 %3, i64 0, i64 %2
  %p = select i1 %c, i64 %l, i64 %g
  %q = add i64 %p, 12
  %4 = lshr i64 %q, 61
  %5 = icmp eq i64 %4, 2
  br i1 %5, label %6, label %9
6:
  %7 = sub i64 %q, 5764607523034234880
  %8 = inttoptr i64 %7 to ptr addrspace(3)
  %old1 = atomicrmw volatile add ptr addrspace(3) %8, i32 1 seq_cst, align 4
  br label %11
9:
  %10 = inttoptr i64 %q to ptr addrspace(1)
  %old2 = atomicrmw volatile add ptr addrspace(1) %10, i32 1 seq_cst, align 4
  br label %11
11:
  %old = phi i32 [ %old1, %6 ], [ %old2, %9 ]
  store i64 %q, ptr addrspace(1) %buffer, align 8
  ret void
}
