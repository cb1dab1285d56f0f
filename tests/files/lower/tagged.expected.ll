target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) #0 {
  %g = ptrtoint ptr addrspace(1) %buffer to i64
  %1 = ptrtoint ptr addrspace(3) %tile to i64
  %2 = add i64 %1, 140737488355328
  %3 = lshr i64 %2, 60
  %4 = mul i64 %3, 1148417904979476480
  %5 = add i64 %4, 1152921504606846976
  %6 = sub i64 %1, %5
  %7 = icmp eq i64 %3, 0
  %8 = select i1 %7, i64 %1, i64 %6
  %9 = add i64 %8, 5764607523034234880
  %10 = icmp eq ptr addrspace(3) %tile, null
  %l = select i1 %10, i64 0, i64 %9
  %p = select i1 %c, i64 %l, i64 %g
  %q = add i64 %p, 12
  %11 = lshr i64 %q, 61
  %12 = icmp eq i64 %11, 2
  br i1 %12, label %13, label %25
13:
  %14 = sub i64 %q, 5764607523034234880
  %15 = add i64 %14, 140737488355328
  %16 = lshr i64 %15, 60
  %17 = lshr i64 %15, 52
  %18 = and i64 %17, 15
  %19 = mul i64 %18, 1148417904979476480
  %20 = add i64 %19, 1152921504606846976
  %21 = add i64 %14, %20
  %22 = icmp eq i64 %16, 0
  %23 = select i1 %22, i64 %14, i64 %21
  %24 = inttoptr i64 %23 to ptr addrspace(3)
  %old1 = atomicrmw volatile add ptr addrspace(3) %24, i32 1 seq_cst, align 4
  br label %27
25:
  %26 = inttoptr i64 %q to ptr addrspace(1)
  %old2 = atomicrmw volatile add ptr addrspace(1) %26, i32 1 seq_cst, align 4
  br label %27
27:
  %old = phi i32 [ %old1, %13 ], [ %old2, %25 ]
  store i64 %q, ptr addrspace(1) %buffer, align 8
  ret void
}
attributes #0 = { "generic-pointers-lowered"="spir64" }
