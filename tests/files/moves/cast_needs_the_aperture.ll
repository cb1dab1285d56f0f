; For the new cast, older processors read the start of local memory.
; passes: move-globals<to=3>
; llvm: 15-
; lacks: amdgpu-no-
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
@tile = global i32 undef
define ptr @f() "amdgpu-no-queue-ptr" {
  ret ptr @tile
}
