target datalayout = "p1:32:32-p2:64:64:64:32-ni:3"
define i32 @narrow(i64 %number, i8 %index) {
  %p = trunc i64 %number to i32
  %1 = sext i8 %index to i32
  %2 = mul i32 %1, 4
  %3 = add i32 %2, -16
  %q = add i32 %p, %3
  ret i32 %q
}
define i16 @short_index(i64 %p, i64 %index) {
  %1 = trunc i64 %index to i32
  %2 = trunc i64 %p to i32
  %3 = add i32 %2, %1
  %4 = and i64 %p, -4294967296
  %5 = zext i32 %3 to i64
  %q = or i64 %4, %5
  %low = trunc i64 %q to i16
  ret i16 %low
}
define i64 @non_integral(ptr addrspace(3) %p, i32 %narrow) {
  %field = getelementptr i8, ptr addrspace(3) %p, i64 8
  %loaded = load i64, ptr addrspace(3) %field, align 8
  %1 = inttoptr i32 %narrow to ptr addrspace(1)
  %wide = addrspacecast ptr addrspace(1) %1 to ptr
  store ptr addrspace(3) %field, ptr %wide, align 8
  ret i64 %loaded
}
