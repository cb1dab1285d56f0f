; what: its base is null, so its offset would be its address
; passes: lower-base-pointers<julia>
; llvm: 15-
; refuse: cannot infer the offset of %borrowed in @f: it has no tracked base
declare i64 @llvm.experimental.gc.get.pointer.offset.p11(ptr addrspace(11))

define i64 @f(ptr addrspace(11) %borrowed) {
  %field = getelementptr i8, ptr addrspace(11) %borrowed, i64 8
  %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p11(ptr addrspace(11) %field)
  ret i64 %offset
}
