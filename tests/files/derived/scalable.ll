; passes: split-derived-pointers<complete>
; llvm: 15-
; has: llvm.vscale
; has: %either.base = select <vscale x 2 x i1>
define <vscale x 2 x ptr addrspace(1)> @f(ptr addrspace(1) %a, <vscale x 2 x ptr addrspace(1)> %b, <vscale x 2 x i1> %c, <vscale x 2 x i32> %i) {
  %row = getelementptr <vscale x 4 x i32>, ptr addrspace(1) %a, i64 1
  %cells = getelementptr i32, ptr addrspace(1) %row, <vscale x 2 x i32> %i
  %either = select <vscale x 2 x i1> %c, <vscale x 2 x ptr addrspace(1)> %cells, <vscale x 2 x ptr addrspace(1)> %b
  ret <vscale x 2 x ptr addrspace(1)> %either
}
