; The space that the stack has borrowed has no number that a user would know.
; passes: lower-generic-pointers<generic=0>
; llvm: 17-
; refuse: `call void @llvm.memset.p0.i64(ptr %own, i8 0, i64 4, i1 false) [ "held"(ptr %p) ]`
target datalayout = "e-i64:64-G1"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %own = alloca i32
  %p = addrspacecast ptr addrspace(1) %out to ptr
  call void @llvm.memset.p0.i64(ptr %own, i8 0, i64 4, i1 false) [ "held"(ptr %p) ]
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
