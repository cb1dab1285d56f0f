; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; refuse: carries a number in a pointer
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @take(ptr addrspace(3))
define spir_func void @f(i64 %count) {
  %both = alloca { i32, i64 }
  %as_number = getelementptr { i32, i64 }, ptr %both, i32 0, i32 1
  store i64 %count, ptr %as_number
  %as_pointer = getelementptr i8, ptr %both, i32 8
  %packed = load ptr addrspace(3), ptr %as_pointer
  call spir_func void @take(ptr addrspace(3) %packed)
  ret void
}
