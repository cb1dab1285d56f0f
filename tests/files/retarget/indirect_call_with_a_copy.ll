; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: call void %unknown\(\[2 x i32\] 
target datalayout = "e-i64:64"
target triple = "nvptx64"
define void @f(ptr %unknown, ptr %pair) {
  call void %unknown(ptr byval({ i32, i32 }) %pair)
  ret void
}
