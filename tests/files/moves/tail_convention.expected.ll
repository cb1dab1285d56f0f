declare tailcc void @g(ptr)
define tailcc void @f(ptr addrspace(1) %p) {
  %p.cast = addrspacecast ptr addrspace(1) %p to ptr
  musttail call tailcc void @g(ptr %p.cast)
  ret void
}
