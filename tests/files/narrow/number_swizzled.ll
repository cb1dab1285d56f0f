; The low bits of a shared address are swizzled with xor.
; passes: narrow-addrspaces
; llvm: 17-
; has: store i16 1, ptr addrspace\(3\)
; llc: -O0 -mcpu=sm_80
; asm-has: st\.shared
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [4096 x i8] undef, align 1024

define internal void @put(ptr %at, i32 %row) noinline {
  %number = ptrtoint ptr %at to i64
  %low = and i32 %row, 7
  %shifted = shl i32 %low, 4
  %mask = zext i32 %shifted to i64
  %mixed = xor i64 %number, %mask
  %cell = inttoptr i64 %mixed to ptr
  store i16 1, ptr %cell
  ret void
}

define ptx_kernel void @k(i32 %row, i32 %column) {
  %at = getelementptr inbounds i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %column
  call void @put(ptr %at, i32 %row)
  ret void
}
