; passes: lower-generic-pointers<logical>
; llvm: 15-
; prints: 0
; lacks: addrspace\(4\)
target datalayout = "e-i64:64"
target triple = "spir64"
@g = addrspace(1) global i32 0
@l = addrspace(3) global i32 0
@c = addrspace(1) global i1 1
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %c = load volatile i1, ptr addrspace(1) @c
  %a = addrspacecast ptr addrspace(3) @l to ptr addrspace(4)
  %b = addrspacecast ptr addrspace(1) @g to ptr addrspace(4)
  %q0 = select i1 %c, ptr addrspace(4) %a, ptr addrspace(4) %b
  %p = select i1 %c, ptr addrspace(4) null, ptr addrspace(4) %q0
  %q = select i1 %c, ptr addrspace(4) %a, ptr addrspace(4) %b
  %x = ptrtoint ptr addrspace(4) %p to i64
  %y = ptrtoint ptr addrspace(4) %q to i64
  %d = sub i64 %x, %y
  %z = icmp eq i64 %d, 0
  %r = zext i1 %z to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}
