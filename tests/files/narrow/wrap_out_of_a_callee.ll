; A caller orders the result. Another that only reads through the same helper stays narrow.
; passes: narrow-addrspaces
; llvm: 15-
; has: %cursor = getelementptr i32, ptr %
; has: icmp ult ptr %
; has: %other = getelementptr i32, ptr addrspace\(3\)
target datalayout = "e-p3:32:32-p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [64 x i32] poison
define internal ptr @same(ptr %p) { ret ptr %p }
define internal ptr @advance(ptr %start, i64 %step) {
  %cursor = getelementptr i32, ptr %start, i64 %step
  ret ptr %cursor
}
define i1 @f(i64 %step) {
  %start = addrspacecast ptr addrspace(3) @tile to ptr
  %moved = call ptr @advance(ptr %start, i64 %step)
  %again = call ptr @same(ptr %moved)
  %below = icmp ult ptr %again, %start
  %other = getelementptr i32, ptr %start, i64 %step
  %cell = call ptr @same(ptr %other)
  store i32 0, ptr %cell
  ret i1 %below
}
