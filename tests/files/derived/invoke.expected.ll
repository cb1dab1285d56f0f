declare ptr addrspace(1) @make()
define ptr addrspace(1) @f(ptr addrspace(1) %old, i1 %c) personality ptr @make {
entry:
  br i1 %c, label %first, label %second
first:
  %new = invoke ptr addrspace(1) @make()
          to label %join unwind label %failed
second:
  %unused = invoke ptr addrspace(1) @make()
          to label %join unwind label %failed
join:
  %either.base = phi ptr addrspace(1) [ %new, %first ], [ %old, %second ]
  %either.offset = phi i64 [ 0, %first ], [ 8, %second ]
  %either = getelementptr i8, ptr addrspace(1) %either.base, i64 %either.offset
  ret ptr addrspace(1) %either
failed:
  %fallback.offset = phi i64 [ 0, %first ], [ 8, %second ]
  %pad = landingpad i32
          cleanup
  %fallback = getelementptr i8, ptr addrspace(1) %old, i64 %fallback.offset
  ret ptr addrspace(1) %fallback
}
