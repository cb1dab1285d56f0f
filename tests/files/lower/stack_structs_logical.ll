; passes: lower-generic-pointers<logical>
; llvm: 15-
; lacks: addrspace\(4\)|inttoptr
; prints: 11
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
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i32 @main() {
  %c = load volatile i1, ptr addrspace(1) @yes
  %g = addrspacecast ptr addrspace(1) @g to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) @l to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %first = alloca { i32, ptr addrspace(4), ptr addrspace(4) }
  %second = alloca { i32, ptr addrspace(4), ptr addrspace(4) }
  %last = getelementptr inbounds i8, ptr %first, i64 16
  %q = select i1 %c, ptr addrspace(4) %g, ptr addrspace(4) %l
  store ptr addrspace(4) %q, ptr %last
  call void @llvm.memset.p0.i64(ptr %first, i8 0, i64 24, i1 false)
  %field = getelementptr inbounds i8, ptr %first, i64 8
  store ptr addrspace(4) %p, ptr %field
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 24, i1 false)
  %whole = load { i32, ptr addrspace(4), ptr addrspace(4) }, ptr %second
  %pointer = extractvalue { i32, ptr addrspace(4), ptr addrspace(4) } %whole, 1
  %cleared = extractvalue { i32, ptr addrspace(4), ptr addrspace(4) } %whole, 2
  %value = load i32, ptr addrspace(4) %pointer
  %is_null = icmp eq ptr addrspace(4) %cleared, null
  %one = zext i1 %is_null to i32
  %sum = add i32 %value, %one
  %wide = zext i32 %sum to i64
  call void @print(i64 %wide)
  ret i32 0
}
