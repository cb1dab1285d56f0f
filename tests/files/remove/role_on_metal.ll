; The module keeps its triple, so all work groups would share this tile.
; passes: remap-addrspaces<3=1>
; llvm: 15-
; refuse: `retarget`, or accept the change with the option `force`
target triple = "air64-apple-macosx"
@tile = internal addrspace(3) global [32 x i32] undef
