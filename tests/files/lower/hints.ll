; passes: lower-generic-pointers
; llvm: 15-21
; lacks: addrspace\(4\)|invariant|call void @llvm.assume|nonnull|noalias|argmemonly|memory\(argmem: read\)
target triple = "spir64"

target datalayout = "e-i64:64-G1"

declare ptr addrspace(4) @llvm.launder.invariant.group.p4(ptr addrspace(4))
declare ptr addrspace(4) @llvm.ptrmask.p4.i64(ptr addrspace(4), i64)
declare void @llvm.assume(i1)

define i32 @read(ptr addrspace(4) noalias nonnull %p) argmemonly readonly {
  %inner = load ptr addrspace(4), ptr addrspace(4) %p, !nonnull !{}
  call void @llvm.assume(i1 true) [ "align"(ptr addrspace(4) %inner, i64 4) ]
  %fresh = call ptr addrspace(4) @llvm.launder.invariant.group.p4(ptr addrspace(4) %inner)
  %aligned = call ptr addrspace(4) @llvm.ptrmask.p4.i64(ptr addrspace(4) %fresh, i64 -4)
  %value = load i32, ptr addrspace(4) %aligned, !invariant.group !{}
  ret i32 %value
}
