; passes: remove-julia-addrspaces<skip-metadata;threads=1>
; llvm: 15-
; has: load ptr, ptr %box
; has: !\{ptr addrspace\(10\) null\}
; No global changes, so the attachment is not searched.

define ptr addrspace(10) @unbox(ptr addrspace(11) %box) {
  %value = load ptr addrspace(10), ptr addrspace(11) %box, !note !0
  ret ptr addrspace(10) %value
}

!0 = !{ptr addrspace(10) null}
