; passes: lower-generic-pointers
; llvm: 15-
; has: @k\(ptr addrspace\(1\) %buffer
; has: store i32 1, ptr addrspace\(5\)
; has: \[1 x ptr\] \[ptr @put\]
; has: %local = select .*addrspacecast \(ptr null to ptr addrspace\(3\)\)
; lacks: addrspacecast (ptr|\(ptr [^n])|ptr %
target triple = "amdgcn-amd-amdhsa"

target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"

@tile = internal addrspace(3) global [4 x i32] undef
@table = addrspace(1) global [4 x i32] zeroinitializer
@llvm.compiler.used = appending global [1 x ptr] [ptr @put], section "llvm.metadata"

define internal void @put(ptr %to) noinline {
  store i32 1, ptr %to
  ret void
}

define amdgpu_kernel void @k(ptr %buffer, i32 %which) {
  %slot = alloca i32, addrspace(5)
  %own = addrspacecast ptr addrspace(5) %slot to ptr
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
