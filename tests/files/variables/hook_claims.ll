; what: a call of the hook takes its result as the hook gives it, and only claims that no hook can break stay
; passes: pack-variables<space=local;hook=base>
; llvm: 15-
; has: call inreg ptr addrspace\(3\) @base\(\)
; has: = \{ convergent nounwind "own" \}
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

declare inreg ptr addrspace(3) @base()

define void @f() convergent nofree norecurse nosync nounwind "own" {
  store i32 0, ptr addrspace(3) @cell
  ret void
}
