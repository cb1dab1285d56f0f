; what: with one base no pointer is merged, also where it is a global, meets undef or is only merged with itself
; passes: split-derived-pointers<global-bases;complete>
; llvm: 15-
; lacks: (phi|select i1 \S+,) ptr|inbounds i8
; prints: 30 2 10
@numbers = addrspace(1) global [4 x i32] [i32 7, i32 30, i32 10, i32 2]
@format = constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @last(ptr addrspace(1) %buffer, i64 %count) {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %more, %loop ]
  %same = phi ptr addrspace(1) [ %buffer, %entry ], [ %same, %loop ]
  %previous = phi ptr addrspace(1) [ undef, %entry ], [ %at, %loop ]
  %at = getelementptr inbounds i32, ptr addrspace(1) %same, i64 %index
  %more = add i64 %index, 1
  %is_done = icmp eq i64 %index, %count
  br i1 %is_done, label %done, label %loop
done:
  %value = load i32, ptr addrspace(1) %previous
  ret i32 %value
}

define i32 @either(i1 %c) {
  %chosen = select i1 %c, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @numbers, i64 1), ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @numbers, i64 12)
  %value = load i32, ptr addrspace(1) %chosen
  ret i32 %value
}

define i32 @main() {
  %first = call i32 @either(i1 true)
  %second = call i32 @either(i1 false)
  %third = call i32 @last(ptr addrspace(1) @numbers, i64 3)
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %second, i32 %third)
  ret i32 0
}
