; A caller that is not lowered would pass a pointer without a tag, so the link must fail.
; passes: lower-generic-pointers
; llvm: 15-
; has: define internal spir_func void @put\(
; lacks: @api
; has: @table = internal 
; has: define spir_func i32 @plain\(
; lacks: comdat
target datalayout = "e-i64:64-G1"
target triple = "spir64"
$table = comdat any
@table = linkonce_odr addrspace(1) constant [1 x ptr] [ptr @put], comdat
@api = alias void (ptr addrspace(4)), ptr @put
define spir_func void @put(ptr addrspace(4) %cell) {
  store i32 1, ptr addrspace(4) %cell
  ret void
}
define spir_func i32 @plain(i32 %n) {
  ret i32 %n
}
