define i64 @f(ptr %p) {
entry:
  %r = getelementptr i64, ptr %p, i64 1
  store volatile i64 1, ptr %r, align 4
  %a = atomicrmw add ptr %r, i64 1 seq_cst, align 8
  %x = cmpxchg ptr %r, i64 1, i64 2 seq_cst seq_cst, align 8
  %v = load i64, ptr %r, align 4
  ret i64 %v
}
