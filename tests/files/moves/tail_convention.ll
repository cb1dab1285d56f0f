; what: under tailcc the two sides of musttail may differ
; passes: move-params<to=1;function=f>
; llvm: 15-
declare tailcc void @g(ptr)
define tailcc void @f(ptr %p) { musttail call tailcc void @g(ptr %p)
 ret void }
