; A kernel cannot be called on AMDGPU, and takes its struct by reference.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-20
; has: amdgpu_kernel void @inner\(ptr addrspace\(4\) byref\(%Point\) align 4 %at
; has: memcpy.p5.p4.i64\(ptr addrspace\(5\) align 4 %at.copy
; has: store i32 1, ptr addrspace\(5\) %at.copy
; has: call void @inner.called\(ptr addrspace\(5\) byval
; lacks: spir_|target-cpu
; llc: -mcpu=gfx900
target datalayout = "e-i64:64-G1"
target triple = "spir64"
%Point = type { i32, i32 }
define spir_kernel void @inner(ptr byval(%Point) align 4 %at, ptr addrspace(1) %out) #0 {
  store i32 1, ptr %at
  %y = getelementptr %Point, ptr %at, i64 0, i32 1
  %value = load i32, ptr %y
  store i32 %value, ptr addrspace(1) %out
  ret void
}
define spir_kernel void @outer(ptr addrspace(1) %out) {
  %at = alloca %Point
  call spir_kernel void @inner(ptr byval(%Point) align 4 %at, ptr addrspace(1) %out)
  ret void
}
attributes #0 = { nounwind "target-cpu"="none" }
