; Each of these offsets may be the distance to another space.
; passes: narrow-addrspaces
; llvm: 15-
; has: store i8 1, ptr %by_byte
; has: store i8 2, ptr %by_import
; has: store i8 3, ptr %by_gep
; has: store i8 4, ptr %by_difference
; has: load i8, ptr %by_host
; has: load i8, ptr %by_global_distance
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(4) constant [8 x i8] zeroinitializer

declare i16 @imported()

define internal ptr @step(ptr %pointer, i64 %distance) {
  %moved = getelementptr i8, ptr %pointer, i64 %distance
  ret ptr %moved
}

define ptx_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(1) %other, i64 %from_host) {
  %generic = addrspacecast ptr addrspace(1) %buffer to ptr
  %base = ptrtoint ptr %generic to i64

  %byte = load i8, ptr addrspace(1) %other
  %wide_byte = zext i8 %byte to i64
  %sum1 = add i64 %base, %wide_byte
  %by_byte = inttoptr i64 %sum1 to ptr
  store i8 1, ptr %by_byte

  %short = call i16 @imported()
  %wide_short = sext i16 %short to i64
  %sum2 = add i64 %base, %wide_short
  %by_import = inttoptr i64 %sum2 to ptr
  store i8 2, ptr %by_import

  %loaded = load i64, ptr addrspace(1) %other
  %moved = call ptr @step(ptr %generic, i64 %loaded)
  %far = ptrtoint ptr %moved to i64
  %sum3 = add i64 %far, 1
  %by_gep = inttoptr i64 %sum3 to ptr
  store i8 3, ptr %by_gep

  %difference = sub i64 %far, %base
  %sum4 = add i64 %base, %difference
  %by_difference = inttoptr i64 %sum4 to ptr
  store i8 4, ptr %by_difference

  %constant = addrspacecast ptr addrspace(4) @table to ptr
  %table = ptrtoint ptr %constant to i64
  %sum5 = add i64 %table, %from_host
  %by_host = inttoptr i64 %sum5 to ptr
  %five = load i8, ptr %by_host

  %second = ptrtoint ptr addrspace(1) %other to i64
  %between_buffers = sub i64 %second, %base
  %sum6 = add i64 %table, %between_buffers
  %by_global_distance = inttoptr i64 %sum6 to ptr
  %six = load i8, ptr %by_global_distance
  ret void
}
