; The optimizer counts the bytes of a loop from its two ends, in the forms for `!=` and for `<`.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; has: ptrtoint ptr addrspace\(3\)
; has: ptrtoint ptr addrspace\(5\)
; lacks: nuw
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

define internal void @clear(ptr %begin, ptr %end) {
  %b = ptrtoint ptr %begin to i64
  %e = ptrtoint ptr %end to i64
  %last = sub nuw i64 %e, 4
  %size = sub i64 %last, %b
  call void @llvm.memset.p0.i64(ptr %begin, i8 0, i64 %size, i1 false)
  %second = add i64 %b, 4
  %stop = call i64 @llvm.umax.i64(i64 %e, i64 %second)
  %inverse = xor i64 %b, -1
  %other_size = add i64 %stop, %inverse
  call void @llvm.memset.p0.i64(ptr %begin, i8 0, i64 %other_size, i1 false)
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(3) %tile) {
  %own = alloca [4 x i32], addrspace(5)
  %p = addrspacecast ptr addrspace(5) %own to ptr
  %p.end = getelementptr inbounds i32, ptr %p, i64 4
  call void @clear(ptr %p, ptr %p.end)
  %l = addrspacecast ptr addrspace(3) %tile to ptr
  %l.end = getelementptr inbounds i32, ptr %l, i64 4
  call void @clear(ptr %l, ptr %l.end)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare i64 @llvm.umax.i64(i64, i64)
