; passes: lower-generic-pointers
; llvm: 15-
; prints: 1
; lacks: addrspace\(4\)
target datalayout = "e-i64:64"
target triple = "spir64"
@l = addrspace(3) global [4 x i32] undef
@c = addrspace(1) global i1 0
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %c = load volatile i1, ptr addrspace(1) @c
  %p = select i1 %c, ptr addrspace(4) addrspacecast (ptr addrspace(3) @l to ptr addrspace(4)), ptr addrspace(4) null
  %q = getelementptr i8, ptr addrspace(4) %p, i64 8
  %i = ptrtoint ptr addrspace(4) %q to i64
  %ok = icmp eq i64 %i, 8
  %r = zext i1 %ok to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}
