; what: from an offset in bytes, Vulkan's back end would store to another field or vector, or crash on a nested array
; passes: split-derived-pointers<spaces=3>
; llvm: 15-
; has: %element = getelementptr i8, ptr addrspace\(3\) @pairs, i64 %element.offset
; has: %field = select i1 %c, ptr
; has: %cell = select i1 %c, ptr
; has: %point = select i1 %c, ptr
target datalayout = "e-i64:64-v96:128"
target triple = "spirv-unknown-vulkan1.3-compute"

@pairs = internal addrspace(3) global [8 x { i32, i32 }] undef
@grid = internal addrspace(3) global [8 x [8 x i32]] undef
@points = internal addrspace(3) global [8 x <3 x i32>] undef

define void @f(i32 %i, i32 %j, i1 noundef %c) {
  %element.1 = getelementptr inbounds [8 x { i32, i32 }], ptr addrspace(3) @pairs, i32 0, i32 %i
  %element.2 = getelementptr inbounds [8 x { i32, i32 }], ptr addrspace(3) @pairs, i32 0, i32 %j
  %element = select i1 %c, ptr addrspace(3) %element.1, ptr addrspace(3) %element.2
  store i32 0, ptr addrspace(3) %element
  %field.1 = getelementptr inbounds [8 x { i32, i32 }], ptr addrspace(3) @pairs, i32 0, i32 %i, i32 1
  %field.2 = getelementptr inbounds [8 x { i32, i32 }], ptr addrspace(3) @pairs, i32 0, i32 %j, i32 1
  %field = select i1 %c, ptr addrspace(3) %field.1, ptr addrspace(3) %field.2
  store i32 0, ptr addrspace(3) %field
  %cell.1 = getelementptr inbounds [8 x [8 x i32]], ptr addrspace(3) @grid, i32 0, i32 %i, i32 0
  %cell.2 = getelementptr inbounds [8 x [8 x i32]], ptr addrspace(3) @grid, i32 0, i32 %j, i32 0
  %cell = select i1 %c, ptr addrspace(3) %cell.1, ptr addrspace(3) %cell.2
  store i32 0, ptr addrspace(3) %cell
  %point.1 = getelementptr inbounds [8 x <3 x i32>], ptr addrspace(3) @points, i32 0, i32 %i
  %point.2 = getelementptr inbounds [8 x <3 x i32>], ptr addrspace(3) @points, i32 0, i32 %j
  %point = select i1 %c, ptr addrspace(3) %point.1, ptr addrspace(3) %point.2
  store i32 0, ptr addrspace(3) %point
  ret void
}
