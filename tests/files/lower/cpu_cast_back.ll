; passes: lower-generic-pointers<generic=4>
; llvm: 15-
; prints: 7
; lacks: addrspace\(4\)
@g = addrspace(1) global i32 7
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %p = addrspacecast ptr addrspace(1) @g to ptr addrspace(4)
  %q = addrspacecast ptr addrspace(4) %p to ptr
  %v = load i32, ptr %q
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  ret i32 0
}
