; Each helper can only be copied once the one before has been.
; passes: narrow-addrspaces
; llvm: 17-
; lacks: store i32 \d, ptr addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

define internal void @h0(ptr addrspace(4) %p, ptr %s) {
  store i32 0, ptr addrspace(4) %p
  %at = getelementptr inbounds ptr addrspace(4), ptr %s, i64 0
  %q = load ptr addrspace(4), ptr %at
  call void @h1(ptr addrspace(4) %q, ptr %s)
  ret void
}
define internal void @h1(ptr addrspace(4) %p, ptr %s) {
  store i32 1, ptr addrspace(4) %p
  %at = getelementptr inbounds ptr addrspace(4), ptr %s, i64 1
  %q = load ptr addrspace(4), ptr %at
  call void @h2(ptr addrspace(4) %q, ptr %s)
  ret void
}
define internal void @h2(ptr addrspace(4) %p, ptr %s) {
  store i32 2, ptr addrspace(4) %p
  %at = getelementptr inbounds ptr addrspace(4), ptr %s, i64 2
  %q = load ptr addrspace(4), ptr %at
  call void @h3(ptr addrspace(4) %q, ptr %s)
  ret void
}
define internal void @h3(ptr addrspace(4) %p, ptr %s) {
  store i32 3, ptr addrspace(4) %p
  %at = getelementptr inbounds ptr addrspace(4), ptr %s, i64 3
  %q = load ptr addrspace(4), ptr %at
  call void @h4(ptr addrspace(4) %q, ptr %s)
  ret void
}
define internal void @h4(ptr addrspace(4) %p, ptr %s) {
  store i32 4, ptr addrspace(4) %p
  %at = getelementptr inbounds ptr addrspace(4), ptr %s, i64 4
  %q = load ptr addrspace(4), ptr %at
  call void @h5(ptr addrspace(4) %q, ptr %s)
  ret void
}
define internal void @h5(ptr addrspace(4) %p, ptr %s) {
  store i32 5, ptr addrspace(4) %p
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile) {
  %g = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %sg = alloca [6 x ptr addrspace(4)]
  %g0 = getelementptr inbounds ptr addrspace(4), ptr %sg, i64 0
  store ptr addrspace(4) %g, ptr %g0
  %g1 = getelementptr inbounds ptr addrspace(4), ptr %sg, i64 1
  store ptr addrspace(4) %g, ptr %g1
  %g2 = getelementptr inbounds ptr addrspace(4), ptr %sg, i64 2
  store ptr addrspace(4) %g, ptr %g2
  %g3 = getelementptr inbounds ptr addrspace(4), ptr %sg, i64 3
  store ptr addrspace(4) %g, ptr %g3
  %g4 = getelementptr inbounds ptr addrspace(4), ptr %sg, i64 4
  store ptr addrspace(4) %g, ptr %g4
  call void @h0(ptr addrspace(4) %g, ptr %sg)
  %sl = alloca [6 x ptr addrspace(4)]
  %l0 = getelementptr inbounds ptr addrspace(4), ptr %sl, i64 0
  store ptr addrspace(4) %l, ptr %l0
  %l1 = getelementptr inbounds ptr addrspace(4), ptr %sl, i64 1
  store ptr addrspace(4) %l, ptr %l1
  %l2 = getelementptr inbounds ptr addrspace(4), ptr %sl, i64 2
  store ptr addrspace(4) %l, ptr %l2
  %l3 = getelementptr inbounds ptr addrspace(4), ptr %sl, i64 3
  store ptr addrspace(4) %l, ptr %l3
  %l4 = getelementptr inbounds ptr addrspace(4), ptr %sl, i64 4
  store ptr addrspace(4) %l, ptr %l4
  call void @h0(ptr addrspace(4) %l, ptr %sl)
  ret void
}
