; A cast of null from shared memory needs a guard, unless it only leads to accesses.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; has: icmp eq ptr addrspace\(3\) %tile, addrspacecast \(ptr null to
; has: select i1 %\d+, ptr null, ptr %\d+\n
; has: getelementptr i32, ptr %generic,
; lacks: icmp eq ptr %generic
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_func i1 @f(ptr addrspace(3) %tile) {
  %generic = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %cell = getelementptr i32, ptr addrspace(4) %generic, i64 1
  store i32 0, ptr addrspace(4) %cell
  %is_null = icmp eq ptr addrspace(4) %generic, null
  ret i1 %is_null
}
