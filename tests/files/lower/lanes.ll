; passes: lower-generic-pointers
; llvm: 15-
; lacks: addrspace\(4\)
; prints: 2077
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
declare <4 x i32> @llvm.masked.gather.v4i32.v4p4(<4 x ptr addrspace(4)>, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.scatter.v4i32.v4p4(<4 x i32>, <4 x ptr addrspace(4)>, i32, <4 x i1>)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)

define i32 @main() {
  %c = load volatile i1, ptr addrspace(1) @yes
  %g = addrspacecast ptr addrspace(1) @g to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) @l to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %all = getelementptr i32, ptr addrspace(4) %p, <4 x i64> <i64 0, i64 1, i64 2, i64 3>
  %two = insertelement <4 x ptr addrspace(4)> %all, ptr addrspace(4) %g, i64 1
  %some = insertelement <4 x ptr addrspace(4)> %two, ptr addrspace(4) poison, i64 3
  call void @llvm.masked.scatter.v4i32.v4p4(<4 x i32> <i32 40, i32 7, i32 0, i32 0>, <4 x ptr addrspace(4)> %some, i32 4, <4 x i1> <i1 1, i1 1, i1 0, i1 0>)
  %got = call <4 x i32> @llvm.masked.gather.v4i32.v4p4(<4 x ptr addrspace(4)> %some, i32 4, <4 x i1> <i1 1, i1 1, i1 1, i1 0>, <4 x i32> <i32 9, i32 9, i32 9, i32 2000>)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %got)
  %wide = zext i32 %sum to i64
  call void @print(i64 %wide)
  ret i32 0
}
