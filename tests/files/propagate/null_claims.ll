; what: the generic pointer to the first local array is not null, but the local one is
; passes: propagate-julia-addrspaces
; llvm: 15-
; has: call void @llvm.memset.p3.i64\(ptr addrspace\(3\) align 4 %tile,
target triple = "amdgcn-amd-amdhsa"
declare void @llvm.memset.p11.i64(ptr addrspace(11), i8, i64, i1)
define void @f(ptr addrspace(3) %tile) {
  %p = addrspacecast ptr addrspace(3) %tile to ptr addrspace(11)
  call void @llvm.memset.p11.i64(ptr addrspace(11) nonnull align 4 %p, i8 0, i64 8, i1 false)
  ret void
}
