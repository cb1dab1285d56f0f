; what: an allocator names a variant that must have its signature
; passes: move-params<to=1>
; llvm: 21-
; lacks: alloc-variant-zeroed
define internal ptr @a(ptr %h, i64 %n) allockind("alloc,uninitialized") "alloc-family"="x" "alloc-variant-zeroed"="z" { ret ptr %h }
declare ptr @z(ptr, i64) allockind("alloc,zeroed") "alloc-family"="x"
