; passes: move-params<to=4;byref>
; llvm: 15-
; has: @f\(ptr addrspace\(4\) byref\(i32\) %shape, ptr %out\)

define void @f(ptr byref(i32) %shape, ptr %out) {
  %size = load i32, ptr %shape
  store i32 %size, ptr %out
  ret void
}
