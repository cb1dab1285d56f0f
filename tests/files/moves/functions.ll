; Calls name the function as before, and other users see a cast.
; passes: move-functions<to=1;name=blink>
; llvm: 15-
; has: @blink\(\) addrspace\(1\)
; has: call addrspace\(1\) void @blink\(\)
; has: @handler = global ptr addrspacecast
; has: @main\(\) \{
@handler = global ptr @blink
@llvm.used = appending global [1 x ptr] [ptr @blink]
define void @blink() {
  ret void
}
define void @main() {
  call void @blink()
  ret void
}
