; Memory, aggregates and integers hold a pointer that shrinks as a generic one.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: %View = type \{ ptr, i32 \}
; has: @last = addrspace\(1\) global ptr null
; has: alloca ptr, align 8, addrspace\(5\)
; has: getelementptr ptr, 
; has: %old = load ptr, 
; has: inttoptr i64 %n to ptr\n
; has: cmpxchg ptr addrspace\(1\) %out, ptr %made, ptr null
; has: ptrtoint ptr %\d+ to i64
; lacks: (load|store) ptr addrspace\(3\)
; llc: -mcpu=gfx900
target datalayout = "e-i64:64-G1"
target triple = "spir64"
%View = type { ptr addrspace(3), i32 }
@tile = addrspace(3) global i32 undef
@last = addrspace(1) global ptr addrspace(3) null
@views = addrspace(1) global %View zeroinitializer
define spir_func i64 @keep(ptr addrspace(1) %out, ptr addrspace(3) %p) {
  %slot = alloca ptr addrspace(3)
  store ptr addrspace(3) @tile, ptr %slot
  %second = getelementptr ptr addrspace(3), ptr addrspace(1) %out, i64 1
  store ptr addrspace(3) %p, ptr addrspace(1) %second
  %old = load ptr addrspace(3), ptr addrspace(1) @last
  %view = insertvalue %View poison, ptr addrspace(3) %old, 0
  store %View %view, ptr addrspace(1) @views
  %start = ptrtoint ptr addrspace(3) %p to i64
  %n = add i64 %start, 4
  %made = inttoptr i64 %n to ptr addrspace(3)
  %pair = cmpxchg ptr addrspace(1) %out, ptr addrspace(3) %made, ptr addrspace(3) null seq_cst seq_cst
  %seen = extractvalue { ptr addrspace(3), i1 } %pair, 0
  %number = ptrtoint ptr addrspace(3) %seen to i64
  ret i64 %number
}
