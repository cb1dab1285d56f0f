; A constant table holds pointers to constant boxes, and is indexed at run time; on Metal the second load must be from
; constant memory too.
; passes: move-globals<to=2;constants>,narrow-addrspaces<generic=0;complete>
; llvm: 17-
; has: load i32, ptr addrspace\(2\)
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-n8:16:32"

@yes = private unnamed_addr constant { i64, i32 } { i64 192, i32 1 }, align 16
@no = private unnamed_addr constant { i64, i32 } { i64 192, i32 0 }, align 16
@boxes = private unnamed_addr constant [2 x ptr] [ptr getelementptr inbounds (i8, ptr @no, i64 8), ptr getelementptr inbounds (i8, ptr @yes, i64 8)]

define void @k(ptr addrspace(1) %out, ptr addrspace(1) %index) {
  %i = load i64, ptr addrspace(1) %index
  %slot = getelementptr inbounds ptr, ptr @boxes, i64 %i
  %box = load ptr, ptr %slot
  %value = load i32, ptr %box
  store i32 %value, ptr addrspace(1) %out
  ret void
}

!julia.kernel = !{!0}
!0 = !{ptr @k}
