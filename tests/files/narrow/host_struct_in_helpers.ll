; A host's pointers are followed through a copy of its struct, and into a helper.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; has: store float \S+ ptr addrspace\(1\)
; lacks: load ptr addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

%captures = type { i32, [2 x ptr addrspace(4)] }

define internal spir_func void @body(ptr addrspace(4) %this, i64 %i) {
  %field = getelementptr inbounds %captures, ptr addrspace(4) %this, i64 0, i32 1, i64 %i
  %buffer = load ptr addrspace(4), ptr addrspace(4) %field
  store float 1.0, ptr addrspace(4) %buffer
  ret void
}

define spir_kernel void @k(ptr byval(%captures) %given, i64 %i) {
  %copy = alloca %captures
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %given, i64 24, i1 false)
  %this = addrspacecast ptr %copy to ptr addrspace(4)
  call spir_func void @body(ptr addrspace(4) %this, i64 %i)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
