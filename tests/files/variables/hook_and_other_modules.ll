; passes: pack-variables<space=local;hook=base>
; llvm: 15-
; has: @k\(\)[^\n]*!addrspaces.block
; has: !\{i64 4, i64 4\}
; The other module may call back into @exported. The hook may not.
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

declare void @_Z5otherv()

define ptr addrspace(3) @base() {
  call void @_Z5otherv()
  ret ptr addrspace(3) null
}

define void @exported() {
  store i32 0, ptr addrspace(3) @cell
  ret void
}

define spir_kernel void @k() {
  call void @_Z5otherv()
  ret void
}
