; what: AMDGPU's first stack slot is at address 0
; passes: move-allocas<to=5>
; llvm: 15-20
; has: @llvm.lifetime.start.p5\(i64 1, ptr addrspace\(5\) %slot
target triple = "amdgcn-amd-amdhsa"
declare void @llvm.lifetime.start.p0(i64, ptr)
define void @f() {
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(i64 1, ptr nonnull %slot)
  ret void
}
