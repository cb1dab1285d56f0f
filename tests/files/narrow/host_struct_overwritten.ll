; Each kernel lets its struct be changed in another way, so none may take the field for the host's.
; passes: narrow-addrspaces
; llvm: 17-
; lacks: store i8 1, ptr addrspace\(1\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

@tile = addrspace(3) global i8 undef

define internal void @redirect(ptr %field) {
  store ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4)), ptr %field
  ret void
}

define spir_kernel void @by_a_helper(ptr byval({ ptr addrspace(4) }) %given) {
  call void @redirect(ptr %given)
  %p = load ptr addrspace(4), ptr %given
  store i8 1, ptr addrspace(4) %p
  ret void
}

define spir_kernel void @by_another_module(ptr byval({ ptr addrspace(4) }) %given) {
  call void @elsewhere(ptr %given)
  %p = load ptr addrspace(4), ptr %given
  store i8 1, ptr addrspace(4) %p
  ret void
}

define spir_kernel void @as_a_number(ptr byval({ ptr addrspace(4) }) %given, i32 %half) {
  %upper = getelementptr i8, ptr %given, i64 4
  store i32 %half, ptr %upper
  %p = load ptr addrspace(4), ptr %given
  store i8 1, ptr addrspace(4) %p
  ret void
}

define spir_kernel void @through_an_integer(ptr byval({ ptr addrspace(4) }) %given) {
  %number = ptrtoint ptr %given to i64
  %field = inttoptr i64 %number to ptr
  store ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4)), ptr %field
  %p = load ptr addrspace(4), ptr %given
  store i8 1, ptr addrspace(4) %p
  ret void
}

define spir_kernel void @by_a_copy(ptr byval({ ptr addrspace(4) }) %given, ptr addrspace(3) %from) {
  call void @llvm.memcpy.p0.p3.i64(ptr %given, ptr addrspace(3) %from, i64 8, i1 false)
  %p = load ptr addrspace(4), ptr %given
  store i8 1, ptr addrspace(4) %p
  ret void
}

define void @called(ptr byval({ ptr addrspace(4) }) %given) {
  %p = load ptr addrspace(4), ptr %given
  store i8 1, ptr addrspace(4) %p
  ret void
}

define spir_kernel void @caller(ptr %own) {
  call void @called(ptr byval({ ptr addrspace(4) }) %own)
  ret void
}

declare void @elsewhere(ptr)
declare void @llvm.memcpy.p0.p3.i64(ptr, ptr addrspace(3), i64, i1)

!julia.kernel = !{!0}
!0 = !{ptr @called}
