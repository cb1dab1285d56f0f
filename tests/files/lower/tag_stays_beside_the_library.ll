; passes: lower-generic-pointers
; llvm: 15-
; lacks: addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@table = addrspace(1) global ptr addrspace(4) null
declare spir_func float @__ocml_sin_f32(float)
declare ptr addrspace(2) @__translate_sampler_initializer(i32)

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %box = alloca ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %global, ptr addrspace(4) %local
  store volatile ptr addrspace(4) %p, ptr %box
  %number = ptrtoint ptr addrspace(4) %p to i64
  store ptr addrspace(4) %p, ptr addrspace(1) @table
  %sine = call spir_func float @__ocml_sin_f32(float 1.0)
  %sampler = call ptr addrspace(2) @__translate_sampler_initializer(i32 20)
  ret void
}
