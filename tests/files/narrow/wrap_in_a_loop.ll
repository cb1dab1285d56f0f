; Small steps add up, unless each starts from an access.
; passes: narrow-addrspaces
; llvm: 15-
; has: %far = getelementptr i8, ptr %
; has: %near = getelementptr i8, ptr addrspace\(3\)
target datalayout = "e-p3:32:32-p5:32:32-A5"
target triple = "amdgcn-amd-amdhsa"
@tile = internal addrspace(3) global [64 x i32] poison
define void @f() {
entry:
  %start = addrspacecast ptr addrspace(3) @tile to ptr
  %end = getelementptr i8, ptr %start, i64 256
  br label %loop
loop:
  %idle = phi ptr [ %start, %entry ], [ %far, %loop ]
  %cell = phi ptr [ %start, %entry ], [ %near, %loop ]
  store i8 0, ptr %cell
  %far = getelementptr i8, ptr %idle, i64 1048576
  %near = getelementptr i8, ptr %cell, i64 1
  %is_above = icmp ugt ptr %far, %start
  %goes_on = icmp ult ptr %near, %end
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}
