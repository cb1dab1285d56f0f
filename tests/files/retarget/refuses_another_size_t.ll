; The new library returns 32 bits.
; passes: retarget<triple=spirv32>
; llvm: 15-
; refuse: another width of `size_t`
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func i64 @_Z13get_global_idj(i32)
define spir_func i64 @f() {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  ret i64 %id
}
