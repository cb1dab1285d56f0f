; A function that comes to take an address may read it, and is no tail call.
; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: declare <3 x i8> @vectors\(i32, ptr, i8\)
; has: declare \[2 x i64\] @structs\(\[2 x i64\], ptr\)
; has: @many\(ptr null, i32 %
; lacks: tail|readnone|memory\(none\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
%struct.Big = type { [20 x i32] }
%struct.View = type { ptr addrspace(3), i64 }
declare spir_func <3 x i8> @vectors(<3 x i8>, <8 x float>, i8 signext) readnone
declare spir_func void @structs(ptr sret(%struct.View) align 8, ptr byval(%struct.View) align 8, ptr byval(%struct.Big) align 4)
declare spir_func void @many(ptr addrspace(2), ...)
define spir_kernel void @k(ptr byval(%struct.View) align 8 %view) {
  %big = alloca %struct.Big
  %out = alloca %struct.View
  %v = tail call spir_func <3 x i8> @vectors(<3 x i8> zeroinitializer, <8 x float> zeroinitializer, i8 signext 1) readnone
  call spir_func void @structs(ptr sret(%struct.View) align 8 %out, ptr byval(%struct.View) align 8 %view, ptr byval(%struct.Big) align 4 %big)
  call spir_func void (ptr addrspace(2), ...) @many(ptr addrspace(2) null, <3 x i8> %v)
  ret void
}
