; passes: move-params<to=1>
; llvm: 15-15
; has: @callback = global void \(i32\*\)\* @set.as0
; has: call void @set\(i32 addrspace\(1\)\* %1\)
@callback = global void (i32*)* @set
define void @set(i32* %cell) { ret void }
