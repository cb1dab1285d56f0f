; what: `!associated` has to hold a pointer, though generic ones become integers
; passes: lower-generic-pointers
; llvm: 15-
; has: !\{ptr addrspace\(1\) null\}
; has: !\{ptr addrspace\(1\) @owner\}
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@owner = addrspace(1) global i32 0
@orphan = addrspace(1) global i32 0, !associated !0
@owned = addrspace(1) global i32 0, !associated !1

!0 = !{ptr null}
!1 = !{ptr addrspacecast (ptr addrspace(1) @owner to ptr)}
