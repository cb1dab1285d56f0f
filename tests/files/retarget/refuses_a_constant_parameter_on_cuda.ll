; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64;2=4>
; llvm: 17-
; refuse: a CUDA host cannot pass
target triple = "spir64"
@table = addrspace(2) constant [2 x i32] [i32 1, i32 2]
declare spir_func <2 x i32> @_Z6vload2mPU3AS2Ki(i64, ptr addrspace(2))
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(2) %given, i1 %c) {
  %either = select i1 %c, ptr addrspace(2) %given, ptr addrspace(2) @table
  %value = load i32, ptr addrspace(2) %either
  store i32 %value, ptr addrspace(1) %out
  %pair = call spir_func <2 x i32> @_Z6vload2mPU3AS2Ki(i64 0, ptr addrspace(2) %either)
  ret void
}
