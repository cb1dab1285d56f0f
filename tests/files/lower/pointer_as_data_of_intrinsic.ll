; A real generic pointer must not reach memory, from where a load would take it for a tagged one.
; passes: lower-generic-pointers
; llvm: 19-
; refuse: this intrinsic is not known to work
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.amdgcn.raw.ptr.buffer.store.p0(ptr, ptr addrspace(8), i32, i32, i32)

define void @keep(ptr addrspace(3) %tile, ptr addrspace(1) %buffer, i1 %fits, ptr addrspace(8) %list) {
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %either = select i1 %fits, ptr %local, ptr %global
  call void @llvm.amdgcn.raw.ptr.buffer.store.p0(ptr %either, ptr addrspace(8) %list, i32 0, i32 0, i32 0)
  ret void
}
