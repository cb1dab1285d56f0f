; passes: pack-variables<space=constant>
; llvm: 15-
; has: @__init_variables\(ptr addrspace\(1\) align 8 %block, ptr addrspace\(2\) align 8 %block1\)
; has: store ptr addrspace\(2\) %digits, ptr addrspace\(1\) %block
; has: store i16 7, .*align 2
; has: memset.*i64 40
; has: @format = 
target triple = "spir64"

@format = private addrspace(2) constant [3 x i8] c"%d\00"
@first = internal addrspace(2) constant ptr addrspace(2) @digits, align 8
@digits = internal addrspace(2) constant { i16, i16, [20 x i16] } { i16 3, i16 7, [20 x i16] zeroinitializer }, align 4

declare spir_func i32 @printf(ptr addrspace(2), ...)

define spir_kernel void @k() {
  %digits = load ptr addrspace(2), ptr addrspace(2) @first
  %count = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 1)
  ret void
}
