; what: where a pointer is no number, its offset is the sum of the GEPs
; passes: lower-base-pointers
; llvm: 15-
target datalayout = "ni:1"
declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))

define i64 @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %i, i1 %c) {
  %element = getelementptr inbounds { i64, [0 x i32] }, ptr addrspace(1) %a, i64 0, i32 1, i32 %i
  %either = select i1 %c, ptr addrspace(1) %element, ptr addrspace(1) %b
  %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %either)
  ret i64 %offset
}
