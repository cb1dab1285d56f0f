; what: a base that an invoke gives, and a phi ahead of a landing pad
; passes: split-derived-pointers<complete>
; llvm: 15-
declare ptr addrspace(1) @make()

define ptr addrspace(1) @f(ptr addrspace(1) %old, i1 %c) personality ptr @make {
entry:
  %field = getelementptr i8, ptr addrspace(1) %old, i64 8
  br i1 %c, label %first, label %second
first:
  %new = invoke ptr addrspace(1) @make() to label %join unwind label %failed
second:
  %unused = invoke ptr addrspace(1) @make() to label %join unwind label %failed
join:
  %either = phi ptr addrspace(1) [ %new, %first ], [ %field, %second ]
  ret ptr addrspace(1) %either
failed:
  %fallback = phi ptr addrspace(1) [ %old, %first ], [ %field, %second ]
  %pad = landingpad i32 cleanup
  ret ptr addrspace(1) %fallback
}
