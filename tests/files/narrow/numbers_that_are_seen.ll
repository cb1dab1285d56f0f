; Each of these could tell where local memory lies, or where its null is.
; passes: narrow-addrspaces
; llvm: 17-
; lacks: ptrtoint ptr addrspace\(3\)
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [4 x i32] undef

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %given) {
  %p = addrspacecast ptr addrspace(3) @tile to ptr
  %stored = ptrtoint ptr %p to i64
  store i64 %stored, ptr addrspace(1) %out
  %tested = ptrtoint ptr %p to i64
  %is_null = icmp eq i64 %tested, 0
  %compared = ptrtoint ptr %p to i64
  %is_given = icmp eq i64 %compared, %given
  %masked = ptrtoint ptr %p to i64
  %page = and i64 %masked, 4096
  %ordered = ptrtoint ptr %p to i64
  %below = add i64 %ordered, -4
  %is_less = icmp ult i64 %below, %ordered
  %returned = call i64 @exported(i64 ptrtoint (ptr addrspacecast (ptr addrspace(3) @tile to ptr) to i64))
  ret void
}

define i64 @exported(i64 %number) {
  ret i64 %number
}
