; The callee may rely on an `aligned` attribute that a result in registers does not show.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: alloca .*, align 32
target datalayout = "e-i64:64-i128:128"
target triple = "nvptx64-nvidia-cuda"
%S = type { [4 x double] }
declare %S @make()
define internal %S @caller() {
  %made = call %S @make()
  ret %S %made
}
