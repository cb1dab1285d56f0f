//! The library's own threads. Alone in its program, because it counts what every thread allocates.
//! `tests/races/run` runs it under a race detector.

mod host;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

thread_local!(static IS_CALLER: Cell<bool> = const { Cell::new(false) });

static ALLOCATIONS_ELSEWHERE: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: it hands every request on.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS_ELSEWHERE.fetch_add(usize::from(!IS_CALLER.get()), Ordering::Relaxed);
        // SAFETY: by the caller's contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: by the caller's contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// A thread allocates a few times to start, and then several times for each run of bodies that it reads.
const SIGN_OF_WORK: usize = 100;

/// Every function brings types, constants, attributes and nodes of its own, so the context grows while others read.
fn large_module(triple: &str, from: u32, to: u32) -> String {
    let (old, new) = (format!("ptr addrspace({from})"), format!("ptr addrspace({to})"));
    let mut text = format!(
        "target triple = \"{triple}\"
        declare void @llvm.dbg.value(metadata, metadata, metadata)
        !llvm.module.flags = !{{!0}}
        !llvm.dbg.cu = !{{!1}}
        !0 = !{{i32 2, !\"Debug Info Version\", i32 3}}
        !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
        !2 = !DIFile(filename: \"large.c\", directory: \"\")
        !3 = !DISubroutineType(types: !{{}})\n"
    );
    for n in 1..=600 {
        let [scope, place, variable, note] = [0, 1, 2, 3].map(|offset| format!("!{}", 4 * n + offset));
        let array = format!("[{n} x {old}]");
        text += &format!(
            "@data{n} = addrspace({from}) global i64 {n}
            declare void @take{n}(ptr byval({array}), {new})
            define void @f{n}({old} %given, ptr %copy, i1 %choice) !dbg {scope} {{
              %slot = alloca {array}
              %noted = addrspacecast {old} %given to {new}, !note {note}
              %plain = addrspacecast {old} %given to {new}, !dbg {place}
              call void @llvm.dbg.value(metadata {new} %plain, metadata {variable}, metadata !DIExpression()), !dbg {place}
              call void @llvm.dbg.value(metadata {old} null, metadata {variable}, metadata !DIExpression()), !dbg {place}
              %either = select i1 %choice, {new} %noted, {new} addrspacecast ({old} @data{n} to {new})
              %element = getelementptr {array}, ptr %slot, i64 0, i64 0
              store {old} @data1, ptr %element, !note {note}
              %value = load i64, {new} %either, !note {note}, !dbg {place}
              {}
              call void @take{n}(ptr byval({array}) %copy, {new} %plain), !dbg {place}
              ret void
            }}
            {scope} = distinct !DISubprogram(name: \"f{n}\", type: !3, unit: !1, spFlags: DISPFlagDefinition)
            {place} = !DILocation(line: {n}, scope: {scope})
            {variable} = !DILocalVariable(name: \"v\", scope: {scope})
            {note} = !{{i64 {n}, {old} null}}\n",
            format!("store i64 %value, {new} %plain\n").repeat(8)
        );
    }
    text
}

/// The result, and how often other threads allocated meanwhile.
fn run(source: &str, pass: &str) -> (String, usize) {
    let ir = host::Ir::parse(source);
    let before = ALLOCATIONS_ELSEWHERE.load(Ordering::Relaxed);
    assert!(llvm_addrspaces::run_pipeline(&mut ir.module(), pass).unwrap().changed);
    let elsewhere = ALLOCATIONS_ELSEWHERE.load(Ordering::Relaxed) - before;
    (ir.text(), elsewhere)
}

fn main() {
    IS_CALLER.set(true);
    let (julias, kernels) = (large_module("x86_64-unknown-linux-gnu", 10, 11), large_module("spir64", 1, 4));
    for (source, start) in [
        (&julias, "remove-julia-addrspaces<"),
        (&julias, "remove-addrspaces<"),
        (&kernels, "retarget<triple=x86_64-unknown-linux-gnu;keep-signatures;"),
    ] {
        let (alone, elsewhere) = run(source, &format!("{start}threads=1>"));
        assert_eq!(elsewhere, 0, "{start}threads=1> started a thread");
        // On a busy machine the caller may be done before another thread gets its turn.
        let has_shared_the_work = (0..50).any(|_| {
            let (together, elsewhere) = run(source, &format!("{start}threads=3>"));
            assert!(together == alone, "{start}threads=3> gave another result");
            elsewhere > SIGN_OF_WORK
        });
        assert!(has_shared_the_work, "{start}threads=3> did all its work on one thread");
        println!("Other threads worked, and the result is the same: {start}threads=3>");
    }
}
