; Whoever gets the generic pointer may step back into the object, or find it equal to null.
; passes: narrow-addrspaces
; llvm: 15-
; has: %passed = getelementptr i8, ptr %
; has: %stored = getelementptr i8, ptr %
; has: %merged = getelementptr i8, ptr %
; has: %tested = getelementptr i8, ptr %
; has: %used = getelementptr i8, ptr addrspace\(3\)
target datalayout = "e-p3:32:32-p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [64 x i32] poison
declare void @take(ptr)
define i1 @f(i64 %step, ptr %other, i1 %which) {
  %start = addrspacecast ptr addrspace(3) @tile to ptr
  %passed = getelementptr i8, ptr %start, i64 %step
  call void @take(ptr %passed)
  %stored = getelementptr i8, ptr %start, i64 %step
  store ptr %stored, ptr %other
  %merged = getelementptr i8, ptr %start, i64 %step
  %either = select i1 %which, ptr %merged, ptr %other
  %next = getelementptr i8, ptr %either, i64 4
  store i8 0, ptr %next
  %used = getelementptr i8, ptr %start, i64 %step
  store i8 0, ptr %used
  %tested = getelementptr i8, ptr %start, i64 %step
  %is_null = icmp eq ptr %tested, null
  ret i1 %is_null
}
