; The same, for an offset in a constant expression.
; passes: narrow-addrspaces
; llvm: 15-
; has: icmp ult ptr %
; lacks: icmp ult ptr addrspace
target datalayout = "e-p3:32:32-p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [64 x i32] poison
define internal i1 @order(ptr %cursor, ptr %start) {
  %below = icmp ult ptr %cursor, %start
  ret i1 %below
}
define i1 @f() {
  %start = addrspacecast ptr addrspace(3) @tile to ptr
  %below = call i1 @order(ptr getelementptr (i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 -1), ptr %start)
  ret i1 %below
}
