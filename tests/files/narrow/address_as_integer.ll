; passes: narrow-addrspaces<complete>
; llvm: 15-
target triple = "nvptx64-nvidia-cuda"

define internal i64 @next(i64 %address, i64 %index) {
  %slot = alloca i64
  %bytes = shl i64 %index, 2
  %sum = add i64 %bytes, %address
  store i64 %sum, ptr %slot
  %again = load i64, ptr %slot
  ret i64 %again
}

define ptx_kernel void @k(ptr addrspace(1) %buffer, i64 %count, i32 %stride) {
entry:
  %generic = addrspacecast ptr addrspace(1) %buffer to ptr
  %start = ptrtoint ptr %generic to i64
  %step = sext i32 %stride to i64
  br label %loop
loop:
  %at = phi i64 [ %start, %entry ], [ %after, %loop ]
  %aligned = and i64 %at, -4
  %cell = inttoptr i64 %aligned to ptr
  store float 0.0, ptr %cell
  %after = call i64 @next(i64 %at, i64 %step)
  %done = sub i64 %after, %start
  %goes_on = icmp ult i64 %done, %count
  br i1 %goes_on, label %loop, label %end
end:
  ret void
}
