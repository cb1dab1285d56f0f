; An address may go through a number, any number may be accessed, and one that comes straight back keeps its bits.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: %packed = inttoptr i64 %count to ptr\n  %same = ptrtoint ptr %packed to i64
; has: %field = getelementptr i32, ptr null, i64 %count\n  %offset = ptrtoint ptr %field to i64
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define internal spir_func i64 @round_up(i64 %address) {
  %slot = alloca i64
  store i64 %address, ptr %slot
  %old = load i64, ptr %slot
  %more = add i64 %old, 15
  %rounded = and i64 %more, -16
  ret i64 %rounded
}
define spir_func ptr addrspace(3) @f(ptr addrspace(3) %p, i64 %count) {
  %packed = inttoptr i64 %count to ptr addrspace(3)
  %same = ptrtoint ptr addrspace(3) %packed to i64
  %field = getelementptr i32, ptr addrspace(3) null, i64 %count
  %offset = ptrtoint ptr addrspace(3) %field to i64
  %cell = inttoptr i64 %count to ptr addrspace(3)
  %next = getelementptr i64, ptr addrspace(3) %cell, i64 1
  store i64 %same, ptr addrspace(3) %next
  %address = ptrtoint ptr addrspace(3) %p to i64
  %rounded = call spir_func i64 @round_up(i64 %address)
  %aligned = inttoptr i64 %rounded to ptr addrspace(3)
  ret ptr addrspace(3) %aligned
}
