//! Deep and widely shared structures, on a stack of 1 MB.

use crate::host::Ir;
use llvm_addrspaces::{Error, Module, run_pipeline};
use std::thread::Builder;

const DEPTH: usize = 30_000;

/// LLVM's own parser, verifier and printer recurse, so only the passes get the small stack.
fn outcome_of(source: String, pipeline: &'static str) -> Result<String, Error> {
    let host = move || {
        let ir = Ir::parse(source);
        let address = ir.raw.expose_provenance();
        let work = move || {
            // SAFETY: the host waits while this thread uses the module.
            let mut module = unsafe { Module::from_raw(std::ptr::with_exposed_provenance_mut::<()>(address)) };
            run_pipeline(&mut module, pipeline)
        };
        assert!(Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap()?.changed);
        ir.verify();
        Ok(ir.text())
    };
    Builder::new().stack_size(1 << 30).spawn(host).unwrap().join().unwrap()
}

fn assert_stripped(source: String) {
    assert!(!outcome_of(source, "remove-julia-addrspaces").unwrap().contains("addrspace("));
}

fn numbered(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|number| line(number, number - 1) + "\n").collect()
}

fn nested_arrays(depth: usize) -> String {
    format!("{}ptr addrspace(10){}", "[1 x ".repeat(depth), "]".repeat(depth))
}

#[test]
fn nested_types() {
    assert_stripped(format!("@g = external global {}", nested_arrays(DEPTH)));
    // LLVM's parser takes quadratic time on these.
    let structs = numbered(5_000, |this, inner| format!("%s{this} = type {{ %s{inner} }}"));
    assert_stripped(format!("%s0 = type {{ ptr addrspace(10) }}\n{structs}declare void @f(%s5000)"));
}

#[test]
fn a_nested_type_in_the_name_of_an_intrinsic() {
    let declare = |depth| {
        let ty = nested_arrays(depth);
        format!("declare void @llvm.ssa.copy.{}p10({ty})", "a1".repeat(depth)).replace("void", &ty)
    };
    assert_stripped(declare(500));
    let error = outcome_of(declare(10_000), "remove-julia-addrspaces").unwrap_err().to_string();
    assert!(error.contains("nested more than 1000 deep") && error.len() < 1000, "{error}");
}

#[test]
fn nested_constants() {
    let (open, close) =
        ("inttoptr (i64 add (i64 ptrtoint (ptr addrspace(10) ", " to i64), i64 1) to ptr addrspace(10))");
    let constant = format!("{}@g{}", open.repeat(DEPTH / 3), close.repeat(DEPTH / 3));
    let source =
        format!("@g = addrspace(10) global i8 0 define ptr addrspace(10) @f() {{ ret ptr addrspace(10) {constant} }}");
    assert_stripped(source.clone());
    assert!(outcome_of(source.clone(), "move-globals<from=10;to=1>").unwrap().contains("ptr addrspace(1) @g"));
    assert!(outcome_of(source, "replace-ptrs-with-ints,verify-ptrs-as-ints").unwrap().contains("ret i64 %"));
}

#[test]
fn a_function_deep_in_a_constant() {
    let (open, close) = ("inttoptr (i64 add (i64 ptrtoint (ptr ", " to i64), i64 1) to ptr)");
    let constant = format!("{}@taken{}", open.repeat(DEPTH / 3), close.repeat(DEPTH / 3));
    let source = format!(
        "target triple = \"x86_64\" @hook = global ptr {constant}
         define void @taken(ptr %p) {{ ret void }} define void @free(ptr %p) {{ ret void }}"
    );
    let moved = outcome_of(source.clone(), "move-params<to=1;address-taken=skip>").unwrap();
    assert!(moved.contains("@taken(ptr %p)") && moved.contains("@free(ptr addrspace(1) %p)"));
    assert!(outcome_of(source.clone(), "move-functions<to=1>").unwrap().contains("ptr addrspace(1) @taken"));
    assert!(outcome_of(source, "retarget<triple=spir64>,narrow-addrspaces").unwrap().contains("spir_func void @taken"));
}

#[test]
fn chains_of_metadata() {
    for kind in ["", "distinct "] {
        let chain = numbered(DEPTH, |this, next| format!("!{this} = {kind}!{{!{next}}}"));
        assert_stripped(format!("!0 = !{{ptr addrspace(10) null}}\n{chain}!all = !{{!{DEPTH}}}"));
    }
}

#[test]
fn shared_metadata_is_visited_once() {
    let doubling = numbered(200, |this, half| format!("!{this} = !{{!{half}, !{half}}}"));
    assert_stripped(format!("!0 = !{{ptr addrspace(10) null}}\n{doubling}!all = !{{!200}}"));
}

#[test]
fn chains_of_instructions() {
    let ty = "ptr addrspace(11)";
    let chain = numbered(DEPTH, |this, last| {
        format!("%d{this} = getelementptr i8, {ty} %v{last}, i64 1 %v{this} = select i1 %c, {ty} %d{this}, {ty} %v0")
    });
    let source = format!(
        "declare i64 @llvm.experimental.gc.get.pointer.offset.p11({ty})
        define i64 @f(ptr %p, i1 %c) {{ %v0 = addrspacecast ptr %p to {ty} {chain} store i8 0, {ty} %v{DEPTH}
          %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p11({ty} %v{DEPTH}) ret i64 %offset }}"
    );
    let result = |pipeline| outcome_of(source.clone(), pipeline).unwrap();
    assert!(result("propagate-julia-addrspaces").contains("store i8 0, ptr %v"));
    assert!(result("lower-base-pointers<spaces=11>").contains("ptrtoint ptr addrspace(11) %v0 "));
    assert!(!result("lower-base-pointers<julia>").contains("ptrtoint ptr addrspace"));
    assert!(!result("split-derived-pointers<julia;complete>").contains("select i1 %c, ptr"));
    assert!(!result("replace-ptrs-with-ints").contains("getelementptr"));
}

#[test]
fn a_cycle_of_inlined_locations() {
    // Each is inlined at the next, and only their scope holds a constant.
    let locations = numbered(3_000, |this, last| {
        format!("!{} = distinct !DILocation(line: 1, scope: !1, inlinedAt: !{})", 9 + this, 10 + (last + 1) % 3_000)
    });
    assert_stripped(format!(
        "define void @f() {{ ret void, !dbg !10 }}\n{locations}
        !llvm.module.flags = !{{!4}} !4 = !{{i32 2, !\"Debug Info Version\", i32 3}} !llvm.dbg.cu = !{{!2}}
        !2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3) !3 = !DIFile(filename: \"a\", directory: \"\")
        !1 = distinct !DISubprogram(type: !DISubroutineType(types: !{{}}), spFlags: DISPFlagDefinition, unit: !2,
          templateParams: !{{!DITemplateValueParameter(type: null, value: ptr addrspace(10) null)}})"
    ));
}
