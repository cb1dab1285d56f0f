; what: a call may promise what its callee does, and the new cast breaks both promises
; passes: move-globals<to=3>
; llvm: 15-
; has: "amdgpu-no-heap-ptr"
; lacks: "amdgpu-no-queue-ptr"
target triple = "amdgcn-amd-amdhsa"

@cell = internal global i32 undef

define ptr @f() #0 {
  ret ptr @cell
}

define ptr @caller() #0 {
  %p = call ptr @f() #0
  ret ptr %p
}

attributes #0 = { "amdgpu-no-heap-ptr" "amdgpu-no-queue-ptr" }
