; The description of a tensor is at a generic address, which comes as an integer here.
; passes: lower-generic-pointers
; llvm: 17-
; refuse: may reach code that knows of no tags
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@map = addrspace(4) externally_initialized global [128 x i8] zeroinitializer, align 64
define internal void @load(ptr %map, i32 %to, i32 %bar) {
  %n = ptrtoint ptr %map to i64
  call void asm sideeffect "cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1, {$3}], [$2];", "r,l,r,r,~{memory}"(i32 %to, i64 %n, i32 %bar, i32 0)
  ret void
}
define ptx_kernel void @k(i32 %to, i32 %bar) {
  call void @load(ptr addrspacecast (ptr addrspace(4) @map to ptr), i32 %to, i32 %bar)
  ret void
}
