; passes: remove-addrspaces
; llvm: 15-
; has: @read\(\) #0
@first = constant ptr addrspacecast (ptr addrspace(3) null to ptr)
define i32 @read() {
  %p = load ptr, ptr @first
  %value = load i32, ptr %p
  ret i32 %value
}
