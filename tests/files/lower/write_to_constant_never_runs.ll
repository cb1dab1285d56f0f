; The writes never run, and llc would die on them in constant memory.
; passes: lower-generic-pointers
; llvm: 17-
; llc: -O0 -mcpu=sm_70
; lacks: (store i32 1,|atomicrmw add) ptr addrspace\(4\)
; has: load i32, ptr addrspace\(4\)
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define i32 @count(ptr addrspace(4) %table, i1 %is_writable) {
  %cell = addrspacecast ptr addrspace(4) %table to ptr
  br i1 %is_writable, label %write, label %read
write:
  store i32 1, ptr %cell
  %old = atomicrmw add ptr %cell, i32 1 monotonic
  br label %read
read:
  %value = load i32, ptr %cell
  ret i32 %value
}
