; what: the hint names the stored pointer, which becomes an integer
; passes: lower-generic-pointers<whole-program>
; llvm: 23-
; has: store volatile i64
; lacks: mem.cache_hint
target triple = "spir64"

@slot = internal addrspace(1) global ptr addrspace(4) null

define spir_kernel void @k(ptr addrspace(3) %tile) {
  %generic = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  store volatile ptr addrspace(4) %generic, ptr addrspace(1) @slot, !mem.cache_hint !0
  ret void
}

!0 = !{i32 0, !{!"key", !"value"}}
