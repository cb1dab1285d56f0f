; passes: lower-generic-pointers<logical>
; llvm: 15-
; has: @k\(ptr addrspace\(1\) %buffer
; has: %own = alloca i32, align 4\n
; has: load i32, ptr %own
; has: store i32 1, ptr %
; has: @table = addrspace\(1\)
; has: @air.thread.read\(ptr %own
; has: declare void @air.thread.read\(ptr\)
; has: lifetime.start.p0
; lacks: addrspacecast|addrspace\([4-9]|inttoptr
target triple = "air64-apple-macosx"

target datalayout = "e-i64:64"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @air.thread.read(ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
@tile = internal addrspace(3) global [4 x i32] undef
@table = global [4 x i32] zeroinitializer
@llvm.compiler.used = appending global [1 x ptr] [ptr @put], section "llvm.metadata"

define internal void @put(ptr %to) noinline {
  store i32 1, ptr %to
  ret void
}

define void @k(ptr %buffer, i32 %which) {
  %own = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %own)
  call void @llvm.memcpy.p0.p0.i64(ptr %own, ptr %buffer, i64 4, i1 false)
  call void @air.thread.read(ptr %own)
  %first = icmp eq i32 %which, 0
  %second = icmp eq i32 %which, 1
  %rest = select i1 %second, ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %own
  %p = select i1 %first, ptr %buffer, ptr %rest
  %or_null = select i1 %second, ptr %p, ptr null
  %local = addrspacecast ptr %or_null to ptr addrspace(3)
  store ptr addrspace(3) %local, ptr addrspace(3) @tile
  call void @put(ptr %p)
  %value = load i32, ptr %own
  store i32 %value, ptr %buffer
  ret void
}
!air.kernel = !{!0}
!0 = !{ptr @k}
