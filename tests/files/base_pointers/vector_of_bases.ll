; what: built up from poison, and yet in need of no twin
; passes: lower-base-pointers
; llvm: 15-
declare ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1))
define ptr addrspace(1) @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 noundef %i) {
  %v = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %a, i32 0
  %w = insertelement <2 x ptr addrspace(1)> %v, ptr addrspace(1) %b, i32 1
  %x = extractelement <2 x ptr addrspace(1)> %w, i32 %i
  %r = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %x)
  ret ptr addrspace(1) %r
}
define ptr addrspace(1) @s(ptr addrspace(1) %a, i32 noundef %i) {
  %v = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %a, i32 0
  %w = shufflevector <2 x ptr addrspace(1)> %v, <2 x ptr addrspace(1)> poison, <2 x i32> zeroinitializer
  %x = extractelement <2 x ptr addrspace(1)> %w, i32 %i
  %r = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %x)
  ret ptr addrspace(1) %r
}
declare <2 x ptr addrspace(1)> @llvm.vector.reverse(<2 x ptr addrspace(1)>)
