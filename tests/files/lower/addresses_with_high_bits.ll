; Android's heap, AMDGPU's window on local memory, a CPU's upper half, a simulator's buffer, and the highest bits.
; passes: lower-generic-pointers
; llvm: 15-
; prints: b400007123456781 2000000000000011 ffff800012345679 f50000000000041 f000000012345679
; lacks: addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@slot = internal addrspace(1) global ptr addrspace(4) null
declare ptr addrspace(3) @__to_local(ptr addrspace(4))
@format = constant [5 x i8] c"%lx \00"
declare i32 @printf(ptr, ...)
define internal void @print(i64 %n) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %n)
  ret void
}

define internal void @there_and_back(i64 %address) {
  %local = inttoptr i64 %address to ptr addrspace(3)
  %generic = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  store volatile ptr addrspace(4) %generic, ptr addrspace(1) @slot
  %again = load volatile ptr addrspace(4), ptr addrspace(1) @slot
  %next = getelementptr i8, ptr addrspace(4) %again, i64 1
  %back = call ptr addrspace(3) @__to_local(ptr addrspace(4) %next)
  %number = ptrtoint ptr addrspace(3) %back to i64
  call void @print(i64 %number)
  ret void
}

define i32 @main() {
  call void @there_and_back(i64 u0xb400007123456780)
  call void @there_and_back(i64 u0x2000000000000010)
  call void @there_and_back(i64 u0xffff800012345678)
  call void @there_and_back(i64 u0x0f50000000000040)
  call void @there_and_back(i64 u0xf000000012345678)
  ret i32 0
}
