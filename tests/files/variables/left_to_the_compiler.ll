; passes: pack-variables<space=constant>
; llvm: 15-
; has: @note = 
; has: @yes = 
; has: @no = 
; has: @unused = 
; lacks: @table = 
; has: @k\(i1 %c, ptr addrspace\(2\)
target triple = "spir64"

@note = private addrspace(2) constant [2 x i8] c"n\00", section "llvm.metadata"
@yes = private addrspace(2) constant [2 x i8] c"y\00"
@no = private addrspace(2) constant [2 x i8] c"n\00"
@table = private addrspace(2) constant i8 1
@unused = external addrspace(2) constant i8
@llvm.global.annotations = appending global [1 x { ptr, ptr addrspace(2) }] [{ ptr, ptr addrspace(2) } { ptr @k, ptr addrspace(2) @note }], section "llvm.metadata"

declare spir_func i32 @printf(ptr addrspace(2), ...)

define spir_kernel void @k(i1 %c) {
  %format = select i1 %c, ptr addrspace(2) @yes, ptr addrspace(2) @no
  %count = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %format)
  %entry = load i8, ptr addrspace(2) @table
  ret void
}
