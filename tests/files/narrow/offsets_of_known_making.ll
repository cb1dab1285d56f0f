; None of these offsets can be the distance to another space.
; passes: narrow-addrspaces
; llvm: 15-
; has: store i8 1, ptr addrspace\(3\)
; has: store i8 2, ptr addrspace\(3\)
; has: store i8 3, ptr addrspace\(1\)
; has: store i8 4, ptr addrspace\(1\)
; has: store i8 5, ptr addrspace\(1\)
target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global [256 x i8] undef

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

define ptx_kernel void @k(ptr addrspace(1) %buffer, i64 %from_host) {
  %local = addrspacecast ptr addrspace(3) @tile to ptr
  %tile = ptrtoint ptr %local to i64
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %wide_id = zext i32 %id to i64
  %sum1 = add i64 %tile, %wide_id
  %by_id = inttoptr i64 %sum1 to ptr
  store i8 1, ptr %by_id

  %negated = sub i64 0, %tile
  %padding = and i64 %negated, 15
  %sum2 = add i64 %tile, %padding
  %by_padding = inttoptr i64 %sum2 to ptr
  store i8 2, ptr %by_padding

  %generic = addrspacecast ptr addrspace(1) %buffer to ptr
  %moved = getelementptr i8, ptr %generic, i64 %from_host
  %number3 = ptrtoint ptr %moved to i64
  %by_host = inttoptr i64 %number3 to ptr
  store i8 3, ptr %by_host

  %loaded = load i64, ptr addrspace(1) %buffer
  %inside = getelementptr inbounds i8, ptr %generic, i64 %loaded
  %number4 = ptrtoint ptr %inside to i64
  %by_inbounds = inttoptr i64 %number4 to ptr
  store i8 4, ptr %by_inbounds

  %afterwards = getelementptr i8, ptr %by_host, i64 %loaded
  store i8 5, ptr %afterwards
  ret void
}
