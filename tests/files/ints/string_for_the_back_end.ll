; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; has: call i32 @__nvvm_reflect\(ptr @name\)
target triple = "nvptx64-nvidia-cuda"
@name = private constant [12 x i8] c"__CUDA_ARCH\00"
declare i32 @__nvvm_reflect(ptr)
define i32 @f() {
  %value = call i32 @__nvvm_reflect(ptr @name)
  ret i32 %value
}
