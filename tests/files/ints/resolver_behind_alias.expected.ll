@a = alias ptr (), ptr @r
@i = ifunc void (), ptr @a
define ptr @r() {
  %1 = inttoptr i64 0 to ptr
  ret ptr %1
}
