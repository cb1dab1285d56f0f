; passes: pack-variables<space=local;hook=group_memory>
; llvm: 15-
; has: define void @f\(\) \{\n  %block = call spir_func ptr addrspace\(3\) @group_memory\(\)
; has: declare spir_func ptr addrspace\(3\) @group_memory\(\)
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

define void @f() {
  store i32 0, ptr addrspace(3) @cell
  ret void
}
