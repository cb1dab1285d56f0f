; what: lanes from constants, from one pointer and from a shuffle
; passes: split-derived-pointers<complete>
; llvm: 15-
; has: %all.offset = phi <2 x i64>
; lacks: %all = phi|%walk.base|%walk = phi
; prints: 6 3 4
@a = addrspace(1) global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@b = addrspace(1) global [4 x i32] [i32 5, i32 6, i32 7, i32 8]
@format = constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
entry:
  br label %loop
loop:
  %is_done = phi i1 [ false, %entry ], [ true, %loop ]
  %all = phi <2 x ptr addrspace(1)> [ <ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @a, i64 1), ptr addrspace(1) @b>, %entry ], [ %swapped, %loop ]
  %walk = phi <2 x ptr addrspace(1)> [ getelementptr (i32, ptr addrspace(1) @a, <2 x i64> <i64 0, i64 2>), %entry ], [ %further, %loop ]
  %next = getelementptr i32, <2 x ptr addrspace(1)> %all, i8 1
  %swapped = shufflevector <2 x ptr addrspace(1)> %next, <2 x ptr addrspace(1)> poison, <2 x i32> <i32 1, i32 0>
  %further = getelementptr i32, <2 x ptr addrspace(1)> %walk, i64 1
  br i1 %is_done, label %done, label %loop
done:
  %p = extractelement <2 x ptr addrspace(1)> %all, i32 0
  %q = extractelement <2 x ptr addrspace(1)> %all, i32 1
  %r = extractelement <2 x ptr addrspace(1)> %walk, i32 1
  %x = load i32, ptr addrspace(1) %p
  %y = load i32, ptr addrspace(1) %q
  %z = load i32, ptr addrspace(1) %r
  call i32 (ptr, ...) @printf(ptr @format, i32 %x, i32 %y, i32 %z)
  ret i32 0
}
