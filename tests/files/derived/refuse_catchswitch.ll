; passes: split-derived-pointers<complete>
; llvm: 15-
; refuse: ends in `catchswitch`
declare void @use(ptr addrspace(1))

define void @f(ptr addrspace(1) %object) personality ptr @use {
entry:
  %field = getelementptr i8, ptr addrspace(1) %object, i64 8
  invoke void @use(ptr addrspace(1) %object) to label %again unwind label %dispatch
again:
  invoke void @use(ptr addrspace(1) %field) to label %done unwind label %dispatch
dispatch:
  %last = phi ptr addrspace(1) [ %object, %entry ], [ %field, %again ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch []
  store i8 0, ptr addrspace(1) %last
  catchret from %pad to label %done
done:
  ret void
}
