; what: each space has its own pointer and index width
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
target datalayout = "p1:32:32-p2:64:64:64:32-ni:3"
define ptr addrspace(1) @narrow(i64 %number, i8 %index) {
  %p = inttoptr i64 %number to ptr addrspace(1)
  %q = getelementptr { i8, [4 x i32] }, ptr addrspace(1) %p, i64 -1, i32 1, i8 %index
  ret ptr addrspace(1) %q
}
define i16 @short_index(ptr addrspace(2) %p, i64 %index) {
  %q = getelementptr i8, ptr addrspace(2) %p, i64 %index
  %low = ptrtoint ptr addrspace(2) %q to i16
  ret i16 %low
}
define ptr @non_integral(ptr addrspace(3) %p, ptr addrspace(1) %narrow) {
  %field = getelementptr i8, ptr addrspace(3) %p, i64 8
  %loaded = load ptr, ptr addrspace(3) %field
  %wide = addrspacecast ptr addrspace(1) %narrow to ptr
  store ptr addrspace(3) %field, ptr %wide
  ret ptr %loaded
}
