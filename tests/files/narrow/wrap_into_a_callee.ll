; The cursor may step below its object, where 32 bits wrap, and another function orders it.
; passes: narrow-addrspaces
; llvm: 15-
; has: %cursor = getelementptr i32, ptr %
; has: icmp ult ptr %cursor
target datalayout = "e-p3:32:32-p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [64 x i32] poison
define internal i1 @order(ptr %cursor, ptr %start) {
  %below = icmp ult ptr %cursor, %start
  ret i1 %below
}
define internal i1 @pass_on(ptr %cursor, ptr %start) {
  %below = call i1 @order(ptr %cursor, ptr %start)
  ret i1 %below
}
define i1 @f(i64 %step) {
  %start = addrspacecast ptr addrspace(3) @tile to ptr
  %cursor = getelementptr i32, ptr %start, i64 %step
  %below = call i1 @pass_on(ptr %cursor, ptr %start)
  ret i1 %below
}
