; The maximum stays a generic address, so what is taken from it must too.
; passes: narrow-addrspaces
; llvm: 17-
; lacks: ptrtoint ptr addrspace\(3\)
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile, i64 %n) {
  %l = addrspacecast ptr addrspace(3) %tile to ptr
  %a = ptrtoint ptr %l to i64
  %end = add i64 %a, %n
  %next = add i64 %a, 4
  %last = call i64 @llvm.umax.i64(i64 %end, i64 %next)
  %b = ptrtoint ptr %l to i64
  %not = xor i64 %b, -1
  %size = add i64 %last, %not
  store i64 %size, ptr addrspace(1) %out
  ret void
}

declare i64 @llvm.umax.i64(i64, i64)
