; The offset from a null that comes out of a variable is a number.
; passes: narrow-addrspaces<generic=0>
; llvm: 15-
; has: ptrtoint ptr %field
define i64 @offset() {
  %slot = alloca ptr
  store ptr null, ptr %slot
  %base = load ptr, ptr %slot
  %field = getelementptr inbounds { i32, i32 }, ptr %base, i32 0, i32 1
  %offset = ptrtoint ptr %field to i64
  ret i64 %offset
}
