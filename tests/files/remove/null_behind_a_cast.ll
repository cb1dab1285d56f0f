; The cast vanishes, so the callee reads address 0 too. A function that cannot get that pointer stays as it is.
; passes: remove-addrspaces
; llvm: 15-
; has: @read\(ptr %p\) #0
; has: @other\(ptr %p\) \{
define i32 @read(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}
define void @other(ptr %p) { ret void }
define i32 @f() {
  %value = call i32 @read(ptr addrspacecast (ptr addrspace(3) null to ptr))
  ret i32 %value
}
