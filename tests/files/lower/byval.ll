; passes: lower-generic-pointers
; llvm: 15-
; lacks: addrspace\(4\)|byval
; prints: 25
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
define internal i32 @spoil(ptr addrspace(4) byval([4 x i32]) align 4 %copy) {
  %old = load i32, ptr addrspace(4) %copy
  store i32 0, ptr addrspace(4) %copy
  %more = add i32 %old, 5
  ret i32 %more
}

define i32 @main() {
  %c = load volatile i1, ptr addrspace(1) @yes
  %g = addrspacecast ptr addrspace(1) @g to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) @l to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %first = call i32 @spoil(ptr addrspace(4) byval([4 x i32]) align 4 %p)
  %kept = load i32, ptr addrspace(4) %p
  %sum = add i32 %first, %kept
  %wide = zext i32 %sum to i64
  call void @print(i64 %wide)
  ret i32 0
}
