; Address 0 holds the first local array and the first stack slot.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: %p, addrspacecast \(ptr null to ptr addrspace\(3\)\)
; has: ptr addrspace\(1\) nonnull %g
; lacks: nonnull %(p|own)
; lacks: call void @llvm.assume
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @take(ptr addrspace(3), ...)
declare void @llvm.assume(i1)
define spir_func i1 @test(ptr addrspace(3) nonnull %p, ptr addrspace(1) nonnull %g) {
  %own = alloca i32
  call void @llvm.assume(i1 true) [ "nonnull"(ptr addrspace(3) %p) ]
  call spir_func void (ptr addrspace(3), ...) @take(ptr addrspace(3) nonnull %p, ptr nonnull %own)
  %is_null = icmp eq ptr addrspace(3) %p, null
  ret i1 %is_null
}
