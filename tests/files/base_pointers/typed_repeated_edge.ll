; what: one bitcast for each predecessor
; passes: lower-base-pointers
; llvm: 15-15
declare i64 addrspace(1)* @llvm.experimental.gc.get.pointer.base.p1i64.p1i64(i64 addrspace(1)*)
define i64 addrspace(1)* @f([2 x i64] addrspace(1)* %a, i64 addrspace(1)* %b, i32 %way) {
entry:
  %second = getelementptr [2 x i64], [2 x i64] addrspace(1)* %a, i64 0, i64 1
  switch i32 %way, label %other [ i32 0, label %join  i32 1, label %join ]
other:
  br label %join
join:
  %r = phi i64 addrspace(1)* [ %second, %entry ], [ %second, %entry ], [ %b, %other ]
  %base = call i64 addrspace(1)* @llvm.experimental.gc.get.pointer.base.p1i64.p1i64(i64 addrspace(1)* %r)
  ret i64 addrspace(1)* %base
}
