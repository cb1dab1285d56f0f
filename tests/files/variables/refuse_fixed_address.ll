; passes: pack-variables<space=local>
; llvm: 15-
; refuse: has a meaning that metadata gives it
target triple = "spir64"

@rest = external addrspace(3) global [0 x i8], !absolute_symbol !0

define spir_kernel void @k() {
  store i8 0, ptr addrspace(3) @rest
  ret void
}

!0 = !{i64 8, i64 9}
