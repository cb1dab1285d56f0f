target datalayout = "e-p3:32:32"
define ptr @f(ptr addrspace(3) %local, ptr %generic, i64 %i, i1 noundef %c) {
  %1 = trunc i64 %i to i32
  %2 = mul i32 %1, 4
  %near.offset = select i1 %c, i32 %2, i32 0
  %3 = addrspacecast ptr addrspace(3) %local to ptr
  %either.base = select i1 %c, ptr %generic, ptr %3
  %4 = sext i32 %near.offset to i64
  %either.offset = select i1 %c, i64 0, i64 %4
  %either = getelementptr i8, ptr %either.base, i64 %either.offset
  ret ptr %either
}
