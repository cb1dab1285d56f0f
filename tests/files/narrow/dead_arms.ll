; A helper asks where its pointer is, and has callers with local, private and global memory.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; lacks: call i1 @llvm\.amdgcn\.is
; lacks: null
; llc: -mcpu=gfx90a
; asm-lacks: flat_(load|store|atomic)
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global float undef

define internal void @accumulate(ptr %to, float %x) noinline {
  %shared = call i1 @llvm.amdgcn.is.shared(ptr %to)
  br i1 %shared, label %lds, label %other
lds:
  %l = addrspacecast ptr %to to ptr addrspace(3)
  %a = atomicrmw fadd ptr addrspace(3) %l, float %x monotonic
  ret void
other:
  %private = call i1 @llvm.amdgcn.is.private(ptr %to)
  br i1 %private, label %stack, label %far
stack:
  %p = addrspacecast ptr %to to ptr addrspace(5)
  store float %x, ptr addrspace(5) %p
  ret void
far:
  %g = addrspacecast ptr %to to ptr addrspace(1)
  %b = atomicrmw fadd ptr addrspace(1) %g, float %x monotonic
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %own = alloca float, addrspace(5)
  %o = addrspacecast ptr addrspace(5) %own to ptr
  %g = addrspacecast ptr addrspace(1) %out to ptr
  call void @accumulate(ptr addrspacecast (ptr addrspace(3) @tile to ptr), float %x)
  call void @accumulate(ptr %o, float %x)
  call void @accumulate(ptr %g, float %x)
  ret void
}

declare i1 @llvm.amdgcn.is.shared(ptr)
declare i1 @llvm.amdgcn.is.private(ptr)
