; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-15
; has: define i64 @swap\(i64 %in\)
; has: bitcast \(i64 \(i64\)\* @swap to
; has: call i64 %\d+\(i64 
target datalayout = "e-i64:64-G1"
target triple = "spir64"
%struct.P = type { i32, i32 }
@table = addrspace(1) global void (%struct.P*, %struct.P*)* @swap
define spir_func void @swap(%struct.P* sret(%struct.P) %out, %struct.P* byval(%struct.P) %in) {
  %unknown = load void (%struct.P*, %struct.P*)*, void (%struct.P*, %struct.P*)* addrspace(1)* @table
  call spir_func void %unknown(%struct.P* sret(%struct.P) %out, %struct.P* byval(%struct.P) %in)
  call spir_func void @swap(%struct.P* sret(%struct.P) %out, %struct.P* byval(%struct.P) %in)
  ret void
}
