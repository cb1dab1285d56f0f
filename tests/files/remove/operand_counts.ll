; what: constants in every position of calls around the sizes at which the reader changes its way
; passes: remove-julia-addrspaces
; llvm: 15-
; has: \(ptr null(, ptr null){8}\)
; lacks: addrspace\(
declare void @takes(...)

define void @caller() {
  call void (...) @takes(ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null)
  call void (...) @takes(ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null)
  call void (...) @takes(ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null)
  call void (...) @takes(ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null)
  call void (...) @takes(ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null, ptr addrspace(10) null)
  ret void
}
