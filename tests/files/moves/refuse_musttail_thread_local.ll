; what: no cast may follow a musttail call
; passes: move-globals<to=1>
; llvm: 17-
; refuse: no cast may follow the `musttail` call
@t = thread_local global i32 0
declare ptr @llvm.threadlocal.address.p0(ptr)
define ptr @g() {
  %p = musttail call ptr @llvm.threadlocal.address.p0(ptr @t)
  ret ptr %p
}
