target triple = "spir64"
@tile = internal addrspace(3) global i32 undef
declare void @answers(...)
define void @f(ptr addrspace(1) %buffer) {
  %slot = alloca i32, align 4
  %1 = icmp ne ptr addrspace(1) %buffer, null
  %2 = select i1 %1, i32 2, i32 0
  call void (...) @answers(i32 0, i32 1, i32 %2, i32 256, ptr addrspace(3) @tile, ptr addrspace(1) null)
  ret void
}
