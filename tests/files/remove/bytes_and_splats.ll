; Casts to and from the byte type stay, as instructions and as constants.
; passes: remove-addrspaces
; llvm: 23-
; has: @bits = global b64 bitcast \(ptr @object to b64\)
; has: bitcast b128 %bytes to <2 x ptr>
; lacks: addrspace
@object = addrspace(1) global i8 0
@bits = global b64 bitcast (ptr addrspace(1) @object to b64)
@plain = global b8 7
define <2 x ptr addrspace(1)> @f(b128 %bytes, i1 %c) {
  %pointers = bitcast b128 %bytes to <2 x ptr addrspace(1)>
  %chosen = select i1 %c, <2 x ptr addrspace(1)> %pointers, <2 x ptr addrspace(1)> splat (ptr addrspace(1) null)
  ret <2 x ptr addrspace(1)> %chosen
}
