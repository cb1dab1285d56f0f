; passes: pack-variables<space=local>
; llvm: 15-
; refuse: the address of a block is taken
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

@labels = addrspace(1) global ptr blockaddress(@inner, %next)

define void @inner(ptr %label) {
  indirectbr ptr %label, [label %next]
next:
  store i32 0, ptr addrspace(3) @cell
  ret void
}

define void @outer(ptr %label) {
  call void @inner(ptr %label)
  ret void
}

!julia.kernel = !{!0, !1}
!0 = !{ptr @inner}
!1 = !{ptr @outer}
