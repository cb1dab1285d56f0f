; what: Metal's metadata follows the map, and OpenCL's, which has its own numbers, does not
; passes: remap-addrspaces<1=2>
; llvm: 15-
; has: "air.address_space", i32 2
; has: !\{i32 1\}
define void @k(ptr addrspace(1) %p) !kernel_arg_addr_space !2 { ret void }
!air.kernel = !{!0}
!0 = !{ptr @k, !{}, !{!1}}
!1 = !{i32 0, !"air.buffer", !"air.address_space", i32 1}
!2 = !{i32 1}
