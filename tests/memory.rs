//! Alone in its program, because it reads the size of the whole heap.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

mod host;

#[test]
fn a_context_that_is_used_ten_thousand_times_does_not_grow() {
    let original = host::Ir::parse(
        "%Box = type { ptr addrspace(10), i64 }
        @box = addrspace(10) global %Box { ptr addrspace(10) @box, i64 1 }
        define void @f(ptr byval(%Box) %copy) {
          store ptr addrspace(11) addrspacecast (ptr addrspace(10) @box to ptr addrspace(11)), ptr %copy, !note !0
          ret void
        }
        !0 = !{ptr addrspace(10) null}",
    );
    let heap_after = |runs| {
        (0..runs)
            .for_each(|_| assert!(llvm_addrspaces::remove_julia_addrspaces(&mut original.clone().module()).unwrap()));
        // SAFETY: it has no requirements.
        let heap = unsafe { libc::mallinfo2() };
        heap.uordblks + heap.hblkhd
    };
    let (warm, late) = (heap_after(100), heap_after(10_000));
    assert!(late < warm + 10_000, "the heap went from {warm} to {late} bytes");
}
