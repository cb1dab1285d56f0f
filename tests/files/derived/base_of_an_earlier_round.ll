; what: the only base dominates the last merge, which yet holds a pointer into the base of the round before
; passes: split-derived-pointers<complete>
; llvm: 15-
; has: %previous.base = phi ptr addrspace\(1\) \[ null, %entry \], \[ %row, %loop \]
; prints: 2
@rows = addrspace(1) global [2 x i32] [i32 1, i32 2]
@others = addrspace(1) global [2 x i32] [i32 3, i32 4]
@table = global [2 x ptr addrspace(1)] [ptr addrspace(1) @rows, ptr addrspace(1) @others]
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ 1, %loop ]
  %previous = phi ptr addrspace(1) [ poison, %entry ], [ %second, %loop ]
  %slot = getelementptr ptr addrspace(1), ptr @table, i64 %index
  %row = load ptr addrspace(1), ptr %slot
  %second = getelementptr i32, ptr addrspace(1) %row, i64 1
  %is_done = icmp eq i64 %index, 1
  br i1 %is_done, label %done, label %loop
done:
  %last = phi ptr addrspace(1) [ %previous, %loop ]
  %value = load i32, ptr addrspace(1) %last
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret i32 0
}
