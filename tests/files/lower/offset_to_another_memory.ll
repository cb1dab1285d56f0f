; An address outside local memory has no room for its tag.
; passes: lower-generic-pointers
; llvm: 15-
; prints: 42
; lacks: addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@format = constant [3 x i8] c"%d\00"
@cell = internal addrspace(1) global i32 0
@tile = internal addrspace(3) global i32 undef
declare i32 @printf(ptr, ...)
define i32 @main() {
  %local = addrspacecast ptr addrspace(3) @tile to ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) @cell to ptr addrspace(4)
  %from = ptrtoint ptr addrspace(4) %local to i64
  %to = ptrtoint ptr addrspace(4) %global to i64
  %distance = sub i64 %to, %from
  %moved = getelementptr i8, ptr addrspace(4) %local, i64 %distance
  %number = ptrtoint ptr addrspace(4) %moved to i64
  %p = inttoptr i64 %number to ptr addrspace(4)
  store i32 42, ptr addrspace(4) %p
  %value = load i32, ptr addrspace(1) @cell
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret i32 0
}
