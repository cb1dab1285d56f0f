; passes: narrow-addrspaces<module-clone-limit=3>
; llvm: 15-
; has: define internal void @clear.as1\(ptr addrspace\(1\) %cell
; has: define internal void @reset.as1\(ptr addrspace\(1\) %cell
; lacks: \.as[03]
; Each function would get two copies, which is four in all.

target triple = "spir64"

define internal void @clear(ptr addrspace(4) %cell) {
  store i8 0, ptr addrspace(4) %cell
  ret void
}

define internal void @reset(ptr addrspace(4) %cell) {
  store i8 0, ptr addrspace(4) %cell
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile) {
  %own = alloca i8
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %private = addrspacecast ptr %own to ptr addrspace(4)
  call void @clear(ptr addrspace(4) %global)
  call void @clear(ptr addrspace(4) %local)
  call void @clear(ptr addrspace(4) %private)
  call void @reset(ptr addrspace(4) %global)
  call void @reset(ptr addrspace(4) %local)
  call void @reset(ptr addrspace(4) %private)
  ret void
}
