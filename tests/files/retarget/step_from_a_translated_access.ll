; The store shows that the pointer is in its object, so a small step from there cannot wrap around.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: icmp eq ptr addrspace\(3\) %next, %end
target triple = "spir64"
define spir_func i1 @is_last(ptr addrspace(3) %cell, ptr addrspace(3) %end) {
  %same = bitcast ptr addrspace(3) %cell to ptr addrspace(3)
  store i32 1, ptr addrspace(3) %same
  %next = getelementptr i8, ptr addrspace(3) %cell, i64 4
  %is_last = icmp eq ptr addrspace(3) %next, %end
  ret i1 %is_last
}
