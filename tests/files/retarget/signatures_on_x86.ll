; What other modules see gets clang's types. Kernels and local functions keep theirs.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: define \{ <2 x float>, float \} @turn\(<2 x float> %in, float %\d, double %by\)
; has: invoke \{ <2 x float>, float \} %unknown\(<2 x float> %\d+, float %\d+, double %\d+\)
; has: @inner\(<2 x float> %same\)
; has: @k\(ptr byval\(%struct.P\) %p, <2 x float> %v\)
; prints: 5 2 7
target datalayout = "e-i64:64-G1"
target triple = "spir64"
%struct.P = type { float, float, float }
@format = private addrspace(2) constant [10 x i8] c"%g %g %g\0A\00"
@table = addrspace(1) global ptr @turn
declare spir_func i32 @printf(ptr addrspace(2), ...)
define spir_func void @turn(ptr sret(%struct.P) align 4 %out, ptr byval(%struct.P) align 4 %in, <2 x float> %by) {
  %old = load [3 x float], ptr %in
  %x = extractvalue [3 x float] %old, 2
  %y = extractelement <2 x float> %by, i32 1
  %half = insertvalue [3 x float] %old, float %x, 0
  %new = insertvalue [3 x float] %half, float %y, 2
  store [3 x float] zeroinitializer, ptr %in
  store [3 x float] %new, ptr %out
  ret void
}
define internal spir_func <2 x float> @inner(<2 x float> %same) { ret <2 x float> %same }
define spir_kernel void @k(ptr byval(%struct.P) %p, <2 x float> %v) { ret void }
define spir_func i32 @personality(...) { ret i32 0 }
define spir_func i32 @main() personality ptr @personality {
entry:
  %first = alloca %struct.P
  %second = alloca %struct.P
  store [3 x float] [float 1.0, float 2.0, float 3.0], ptr %first
  %by = call spir_func <2 x float> @inner(<2 x float> <float 4.0, float 5.0>)
  call spir_func void @turn(ptr sret(%struct.P) align 4 %second, ptr byval(%struct.P) align 4 %first, <2 x float> %by)
  %unknown = load ptr, ptr addrspace(1) @table
  invoke spir_func void %unknown(ptr sret(%struct.P) align 4 %first, ptr byval(%struct.P) align 4 %second, <2 x float> <float 6.0, float 7.0>)
    to label %done unwind label %failed
done:
  %seen = phi ptr [ %first, %entry ]
  %lanes = load <3 x float>, ptr %seen, align 4
  %wide = fpext <3 x float> %lanes to <3 x double>
  %a = extractelement <3 x double> %wide, i32 0
  %b = extractelement <3 x double> %wide, i32 1
  %c = extractelement <3 x double> %wide, i32 2
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, double %a, double %b, double %c)
  ret i32 0
failed:
  %pad = landingpad { ptr, i32 } cleanup
  ret i32 1
}
