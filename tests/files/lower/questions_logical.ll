; passes: lower-generic-pointers<logical>
; llvm: 15-
; lacks: addrspace\(4\)|inttoptr|to_local|to_global|get_fence
; prints: 120011
target triple = "spir64"

target datalayout = "e-i64:64-G1"

@g = addrspace(1) global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@l = addrspace(3) global [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@yes = addrspace(1) global i1 true
@format = constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
define internal void @print(i64 %n) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}
declare i32 @_Z9get_fencePU3AS4v(ptr addrspace(4))
declare ptr addrspace(3) @__to_local(ptr addrspace(4))
declare ptr addrspace(1) @__to_global(ptr addrspace(4))
@none = addrspace(1) global ptr addrspace(3) null

define i32 @main() {
  %c = load volatile i1, ptr addrspace(1) @yes
  %g = addrspacecast ptr addrspace(1) @g to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) @l to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %other = select i1 %c, ptr addrspace(4) %g, ptr addrspace(4) %l
  %local_null = load volatile ptr addrspace(3), ptr addrspace(1) @none
  %cast_null = addrspacecast ptr addrspace(3) %local_null to ptr addrspace(4)
  %null = select i1 %c, ptr addrspace(4) %cast_null, ptr addrspace(4) %g
  %f1 = call i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %p)
  %f2 = call i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %other)
  %f0 = call i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %null)
  %wrong = call ptr addrspace(1) @__to_global(ptr addrspace(4) %p)
  %right = call ptr addrspace(3) @__to_local(ptr addrspace(4) %p)
  %of_null = call ptr addrspace(3) @__to_local(ptr addrspace(4) %null)
  %is_wrong = icmp ne ptr addrspace(1) %wrong, null
  %is_right = icmp eq ptr addrspace(3) %right, @l
  %is_null = icmp eq ptr addrspace(3) %of_null, null
  %a = mul i32 %f1, 100000
  %b = mul i32 %f2, 10000
  %d = mul i32 %f0, 1000
  %e = select i1 %is_wrong, i32 100, i32 0
  %f = select i1 %is_right, i32 10, i32 0
  %h = zext i1 %is_null to i32
  %s1 = add i32 %a, %b
  %s2 = add i32 %s1, %d
  %s3 = add i32 %s2, %e
  %s4 = add i32 %s3, %f
  %s5 = add i32 %s4, %h
  %wide = zext i32 %s5 to i64
  call void @print(i64 %wide)
  ret i32 0
}
