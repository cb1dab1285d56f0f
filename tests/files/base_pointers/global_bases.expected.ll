@g = addrspace(1) global [4 x i64] zeroinitializer
define ptr addrspace(1) @f(ptr addrspace(1) %a, i1 noundef %c) {
  %plain = addrspacecast ptr addrspace(1) %a to ptr
  %moved = getelementptr i8, ptr %plain, i64 8
  %back = addrspacecast ptr %moved to ptr addrspace(1)
  %r.base = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) @g, !is_base_value !0
  %r = select i1 %c, ptr addrspace(1) %back, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 8)
  ret ptr addrspace(1) %r.base
}
!0 = !{}
