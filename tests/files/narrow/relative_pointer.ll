; A relative pointer of 32 bits leads from constant to global memory, whose value the store changes.
; passes: narrow-addrspaces
; llvm: 15-
; has: %old = load i32, ptr %p
; has: %new = load i32, ptr %p
target triple = "amdgcn-amd-amdhsa"

@cell = addrspace(1) global i32 1
@link = addrspace(4) constant i32 trunc (i64 sub (i64 ptrtoint (ptr addrspace(1) @cell to i64), i64 ptrtoint (ptr addrspace(4) @link to i64)) to i32)

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %base = ptrtoint ptr addrspacecast (ptr addrspace(4) @link to ptr) to i64
  %distance = load i32, ptr addrspace(4) @link
  %wide = sext i32 %distance to i64
  %address = add i64 %base, %wide
  %p = inttoptr i64 %address to ptr
  %old = load i32, ptr %p
  store i32 43, ptr addrspace(1) @cell
  %new = load i32, ptr %p
  %change = sub i32 %new, %old
  store i32 %change, ptr addrspace(1) %out
  ret void
}
