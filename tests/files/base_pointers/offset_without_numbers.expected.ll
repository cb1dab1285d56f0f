target datalayout = "ni:1"
define i64 @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %i, i1 %c) {
  %1 = sext i32 %i to i64
  %2 = mul i64 %1, 4
  %3 = add i64 %2, 8
  %element = getelementptr inbounds { i64, [0 x i32] }, ptr addrspace(1) %a, i64 0, i32 1, i32 %i
  %either.offset = select i1 %c, i64 %3, i64 0
  %either = select i1 %c, ptr addrspace(1) %element, ptr addrspace(1) %b
  ret i64 %either.offset
}
