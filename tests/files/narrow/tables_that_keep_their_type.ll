; An exported table goes on holding generic pointers. One that may change or be replaced tells nothing.
; passes: narrow-addrspaces
; llvm: 17-
; has: @exported = .* \[1 x ptr addrspace\(4\)\]
; has: load i8, ptr addrspace\(3\)
; has: load i16, ptr addrspace\(4\)
; has: load i32, ptr addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

@tile = addrspace(3) global i32 undef
@exported = addrspace(2) constant [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))]
@replaceable = weak addrspace(2) constant [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))]
@writable = internal addrspace(1) global [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))]

define spir_kernel void @k() {
  %a = load ptr addrspace(4), ptr addrspace(2) @exported
  %x = load i8, ptr addrspace(4) %a
  %b = load ptr addrspace(4), ptr addrspace(2) @replaceable
  %y = load i16, ptr addrspace(4) %b
  %c = load ptr addrspace(4), ptr addrspace(1) @writable
  %z = load i32, ptr addrspace(4) %c
  ret void
}
