; Julia 1.11 hands a constant string through two runtime functions as an integer, with a second caller for another
; string.
; passes: move-globals<to=2;constants>,narrow-addrspaces<generic=0;complete>
; llvm: 17-
; has: load i8, (ptr|i8) addrspace\(2\)
; lacks: addrspacecast
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-n8:16:32"

@a = private unnamed_addr constant [7 x i8] c"bounds\00"
@b = private unnamed_addr constant [7 x i8] c"domain\00"

define internal void @copy(i64 zeroext %text, ptr addrspace(1) %log) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = inttoptr i64 %text to ptr
  %q = getelementptr i8, ptr %p, i64 %i
  %c = load i8, ptr %q
  %to = getelementptr i8, ptr addrspace(1) %log, i64 %i
  store i8 %c, ptr addrspace(1) %to
  %next = add i64 %i, 1
  %end = icmp eq i8 %c, 0
  br i1 %end, label %done, label %loop
done:
  ret void
}

define internal void @relay(i64 zeroext %text, ptr addrspace(1) %log) noinline {
  call void @copy(i64 zeroext %text, ptr addrspace(1) %log)
  ret void
}

define void @k(ptr addrspace(1) %log) {
  call void @relay(i64 zeroext ptrtoint (ptr @a to i64), ptr addrspace(1) %log)
  call void @copy(i64 zeroext ptrtoint (ptr @b to i64), ptr addrspace(1) %log)
  ret void
}

!julia.kernel = !{!0}
!0 = !{ptr @k}
