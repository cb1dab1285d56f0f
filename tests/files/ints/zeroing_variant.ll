; what: an allocator names a variant that must be an allocator too
; passes: replace-ptrs-with-ints
; llvm: 21-
; lacks: alloc-variant-zeroed
declare ptr @__rust_alloc(i64, i64 allocalign) allockind("alloc,uninitialized,aligned") allocsize(0) "alloc-family"="__rust_alloc" "alloc-variant-zeroed"="__rust_alloc_zeroed"
declare ptr @__rust_alloc_zeroed(i64, i64 allocalign) allockind("alloc,zeroed,aligned") allocsize(0) "alloc-family"="__rust_alloc"
