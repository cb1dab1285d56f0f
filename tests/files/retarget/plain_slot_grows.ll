; A slot that is only loaded and stored whole may change width.
; passes: retarget<triple=spir64>
; llvm: 15-
; has: alloca ptr addrspace\(3\), align 8\n
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
define internal i32 @read(ptr addrspace(3) %p) {
  %slot = alloca ptr addrspace(3), align 4, addrspace(5)
  %generic = addrspacecast ptr addrspace(5) %slot to ptr
  store ptr addrspace(3) %p, ptr %generic, align 4
  %again = load ptr addrspace(3), ptr %generic, align 4
  %value = load i32, ptr addrspace(3) %again
  ret i32 %value
}
