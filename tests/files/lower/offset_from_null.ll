; passes: lower-generic-pointers
; llvm: 15-
; lacks: addrspace\(4\)
; prints: 1
target triple = "spir64"

target datalayout = "e-i64:64-G1"

@g = addrspace(1) global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@l = addrspace(3) global [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@yes = addrspace(1) global i1 true
@format = constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
define internal void @print(i64 %n) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}
define i32 @main() {
  %c = load volatile i1, ptr addrspace(1) @yes
  %g = addrspacecast ptr addrspace(1) @g to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) @l to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %null = select i1 %c, ptr addrspace(4) null, ptr addrspace(4) %l
  %four = getelementptr i8, ptr addrspace(4) %null, i64 4
  %back = getelementptr i8, ptr addrspace(4) %four, i64 -4
  %other = select i1 %c, ptr addrspace(4) %four, ptr addrspace(4) %p
  %again = select i1 %c, ptr addrspace(4) %back, ptr addrspace(4) %p
  %is_set = icmp ne ptr addrspace(4) %other, null
  %is_null = icmp eq ptr addrspace(4) %again, null
  %both = and i1 %is_set, %is_null
  %wide = zext i1 %both to i64
  call void @print(i64 %wide)
  ret i32 0
}
