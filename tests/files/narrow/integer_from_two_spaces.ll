; passes: narrow-addrspaces
; llvm: 15-
; lacks: store i8 \d, ptr addrspace
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %choice, i64 %from_caller) {
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %g = ptrtoint ptr %global to i64
  %l = ptrtoint ptr %local to i64

  %either = select i1 %choice, i64 %g, i64 %l
  %p0 = inttoptr i64 %either to ptr
  store i8 0, ptr %p0

  %distance = sub i64 %l, %g
  %words = ashr i64 %distance, 2
  %bytes = shl i64 %words, 2
  %across = add i64 %g, %bytes
  %p1 = inttoptr i64 %across to ptr
  store i8 1, ptr %p1

  %loaded = load i64, ptr addrspace(1) %buffer
  %perhaps_across = add i64 %g, %loaded
  %p2 = inttoptr i64 %perhaps_across to ptr
  store i8 2, ptr %p2

  %also_perhaps = add i64 %g, %from_caller
  %p3 = inttoptr i64 %also_perhaps to ptr
  store i8 3, ptr %p3

  %or_number = select i1 %choice, i64 %l, i64 4096
  %p4 = inttoptr i64 %or_number to ptr
  store i8 4, ptr %p4

  %low = and i64 %l, 4294967295
  %p5 = inttoptr i64 %low to ptr
  store i8 5, ptr %p5
  ret void
}
