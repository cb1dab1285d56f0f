; passes: lower-generic-pointers
; llvm: 15-
; prints: 10
; lacks: addrspace\(4\)
; has: @llvm.used = appending global \[1 x ptr\]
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
%entry = type { i8, ptr addrspace(4), ptr addrspace(4) }
@entry = addrspace(1) global %entry { i8 0, ptr addrspace(4) getelementptr ([4 x i32], ptr addrspace(4) addrspacecast (ptr addrspace(1) @g to ptr addrspace(4)), i64 0, i64 2), ptr addrspace(4) addrspacecast (ptr @seven to ptr addrspace(4)) }
@number = addrspace(1) global ptr addrspace(4) inttoptr (i64 64 to ptr addrspace(4))
@llvm.used = appending global [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr addrspace(1) @number to ptr addrspace(4))], section "llvm.metadata"

define internal i32 @seven() {
  ret i32 7
}

define i32 @main() {
  %entry = load volatile %entry, ptr addrspace(1) @entry
  %third = extractvalue %entry %entry, 1
  %callee = extractvalue %entry %entry, 2
  %value = load i32, ptr addrspace(4) %third
  %more = call addrspace(4) i32 %callee()
  %sum = add i32 %value, %more
  %wide = zext i32 %sum to i64
  call void @print(i64 %wide)
  ret i32 0
}
