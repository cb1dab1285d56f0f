; A struct's local pointer has 32 bits in clang's signature, though memory holds a generic one.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: declare %[\w.]+ @structs\(ptr addrspace\(3\), i64, ptr addrspace\(5\) by(ref|val)\(%struct.Big\) align 4\)
; has: = type \{ ptr addrspace\(3\), i64 \}
; has: declare <3 x i8> @vectors\(<3 x i8>, <8 x float>, i8 signext\)
; llc: -mcpu=gfx900
target datalayout = "e-i64:64-G1"
target triple = "spir64"
%struct.Big = type { [20 x i32] }
%struct.View = type { ptr addrspace(3), i64 }
declare spir_func <3 x i8> @vectors(<3 x i8>, <8 x float>, i8 signext) readnone
declare spir_func void @structs(ptr sret(%struct.View) align 8, ptr byval(%struct.View) align 8, ptr byval(%struct.Big) align 4)
define spir_kernel void @k(ptr byval(%struct.View) align 8 %view) {
  %big = alloca %struct.Big
  %out = alloca %struct.View
  %v = tail call spir_func <3 x i8> @vectors(<3 x i8> zeroinitializer, <8 x float> zeroinitializer, i8 signext 1) readnone
  call spir_func void @structs(ptr sret(%struct.View) align 8 %out, ptr byval(%struct.View) align 8 %view, ptr byval(%struct.Big) align 4 %big)
  ret void
}
