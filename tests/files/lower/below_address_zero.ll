; passes: lower-generic-pointers
; llvm: 15-
; prints: 1
; lacks: addrspace\(4\)
target triple = "spir64"

target datalayout = "e-i64:64-G1"

; A device may have its first local array at address 0, and an optimized loop may start ahead of that.
@start = addrspace(1) global i64 -4
@slot = addrspace(1) global ptr addrspace(4) null
declare i32 @_Z9get_fencePU3AS4v(ptr addrspace(4))
@format = constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
define internal void @print(i64 %n) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}

define i32 @main() {
  %address = load volatile i64, ptr addrspace(1) @start
  %ahead = inttoptr i64 %address to ptr addrspace(3)
  %generic = addrspacecast ptr addrspace(3) %ahead to ptr addrspace(4)
  store volatile ptr addrspace(4) %generic, ptr addrspace(1) @slot
  %again = load volatile ptr addrspace(4), ptr addrspace(1) @slot
  %inside = getelementptr i32, ptr addrspace(4) %again, i64 2
  %fence = call i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %inside)
  %wide = zext i32 %fence to i64
  call void @print(i64 %wide)
  ret i32 0
}
