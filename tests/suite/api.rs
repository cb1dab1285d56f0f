//! The Rust API, where it offers more than a pipeline does.

use crate::host::{Ir, llvm_major};
use llvm_addrspaces::*;
use llvm_sys::core::{LLVMDeleteFunction, LLVMInstructionEraseFromParent, LLVMReplaceAllUsesWith};

const MERGES: &str = r#"
define void @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 noundef %c, ptr %plain) {
entry:
  %inside = getelementptr i8, ptr addrspace(1) %a, i64 8
  %lanes = getelementptr i8, ptr addrspace(1) %a, <2 x i64> <i64 0, i64 8>
  br label %loop
loop:
  %cursor = phi ptr addrspace(1) [ %inside, %entry ], [ %next, %loop ]
  %step = getelementptr i8, ptr addrspace(1) %cursor, i64 8
  %next = select i1 %c, ptr addrspace(1) %step, ptr addrspace(1) %b
  br label %loop
}
define void @other(ptr addrspace(1) %foreign) {
  ret void
}
declare void @declared()
"#;

#[test]
fn the_map_is_asked_once_for_each_space() {
    let (ir, mut asked) = (Ir::parse(MERGES), Vec::new());
    let map = |space| {
        asked.push(space);
        0
    };
    let report = remove_addrspaces_with(&mut ir.module(), map, &RemoveOptions::default()).unwrap();
    assert_eq!((asked, report.mapped_spaces), (vec![0, 1], vec![(1, 0)]));
}

#[test]
fn a_panic_in_the_map_leaves_the_module_as_it_was() {
    let ir = Ir::parse(MERGES);
    let (before, map) = (ir.text(), |space| if space == 0 { 2 } else { panic!("no answer") });
    assert!(
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| remove_addrspaces(&mut ir.module(), map))).is_err()
    );
    assert_eq!(ir.text(), before);
}

#[test]
fn queries_insert_only_when_asked_and_share_their_twins() {
    let ir = Ir::parse(MERGES);
    let (before, mut module, local) = (ir.text(), ir.module(), |name| ir.local("f", name));
    let mut bases = BasePointers::new(&mut module, ir.function("f"), &BasePointerOptions::default()).unwrap();
    assert_eq!(bases.existing_base_of(local("inside")).unwrap(), Some(local("a")));
    assert_eq!(bases.existing_base_of(local("lanes")).unwrap(), Some(local("a")));
    assert_eq!(bases.existing_base_of(local("step")).unwrap(), None);
    assert_eq!(ir.text(), before);

    let twin = bases.base_of(local("step")).unwrap();
    assert_eq!((twin.name(), bases.base_of(local("next")).unwrap().name()), ("cursor.base".into(), "next.base".into()));
    assert_eq!((bases.existing_base_of(local("cursor")).unwrap(), bases.base_of(twin).unwrap()), (Some(twin), twin));
    assert_eq!(bases.base_of(local("lanes")).unwrap(), bases.base_of(local("lanes")).unwrap());
    assert_eq!(ir.text().matches("shufflevector").count(), 1);
    ir.verify();

    let (with_twins, mut module) = (ir.text(), ir.module());
    let mut again = BasePointers::new(&mut module, ir.function("f"), &BasePointerOptions::default()).unwrap();
    assert_eq!((again.base_of(local("step")).unwrap(), ir.text()), (twin, with_twins));
}

#[test]
fn a_query_about_the_wrong_thing_is_an_error() {
    let (ir, options) = (Ir::parse(MERGES), BasePointerOptions::default());
    assert!(BasePointers::new(&mut ir.module(), ir.function("declared"), &options).is_err());
    assert!(BasePointers::new(&mut ir.module(), ir.clone().function("f"), &options).is_err());
    let mut module = ir.module();
    let mut bases = BasePointers::new(&mut module, ir.function("f"), &options).unwrap();
    assert!(
        bases.base_of(ir.local("f", "plain")).unwrap_err().to_string().contains("%plain in @f is not a pointer in a")
    );
    assert_eq!(bases.base_of(ir.local("other", "foreign")).unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn a_predicate_chooses_what_moves_and_handles_survive() {
    let ir = Ir::parse(MERGES);
    let (parameter, mut offered) = (ir.local("f", "b"), Vec::new());
    let wanted = |value: ValueRef| {
        offered.push(value.name());
        value.name() == "b"
    };
    assert!(move_params(&mut ir.module(), &MoveOptions::to(4).from(1), wanted).unwrap());
    ir.verify();
    assert_eq!(offered, ["a", "b", "foreign"]);
    assert!(ir.text().contains("@f(ptr addrspace(1) %a, ptr addrspace(4) %b,"));
    assert_eq!(ir.local("f", "b"), parameter);
    assert!(!move_globals(&mut ir.module(), &MoveOptions::to(1), |_| true).unwrap());
    assert_eq!(
        move_allocas(&mut ir.module(), &MoveOptions::to(1 << 24), |_| true).unwrap_err().kind(),
        ErrorKind::InvalidArgument
    );
}

#[test]
fn a_pipeline_stops_at_a_refusal() {
    let ir = Ir::parse("target datalayout = \"p1:32:32-ni:2\" @g = internal addrspace(1) global i8 0");
    let error = ir.try_run("remove-ni,remove-addrspaces,globaldce").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused);
    assert!(!ir.text().contains("ni:") && ir.text().contains("@g = internal addrspace(1)"));
}

#[test]
fn queries_go_on_after_the_host_has_erased_values() {
    let ir = Ir::parse(MERGES);
    let (mut module, local) = (ir.module(), |name| ir.local("f", name));
    let mut bases = BasePointers::new(&mut module, ir.function("f"), &BasePointerOptions::default()).unwrap();
    let (step, next) = (local("step"), local("next"));
    // SAFETY: the handles come from the live module, and `next` is not used again.
    unsafe {
        LLVMReplaceAllUsesWith(next.as_raw(), step.as_raw());
        LLVMInstructionEraseFromParent(next.as_raw());
    }
    assert_eq!(bases.base_of(step).unwrap(), local("a"));
    ir.verify();

    // SAFETY: nothing uses the function, and its handles are not used again.
    unsafe { LLVMDeleteFunction(ir.function("f").as_raw()) };
    assert!(bases.base_of(ir.local("other", "foreign")).unwrap_err().to_string().contains("has been erased"));
}

#[test]
fn llvms_passes_get_the_modules_target() {
    let ir = Ir::parse(
        "target triple = \"nvptx64-nvidia-cuda\"
        define ptx_kernel void @k(ptr %out) { store i8 0, ptr %out ret void }",
    );
    if crate::host::has_back_end(&ir.text(), "inferring address spaces") {
        ir.run("move-params<to=1;kernels>,infer-address-spaces");
        assert!(ir.text().contains("store i8 0, ptr addrspace(1) %out"), "{}", ir.text());
    }
}

#[test]
fn a_pass_that_needs_a_target_machine_says_so() {
    for (triple, cause) in [("", "has no `target triple`"), ("air64-apple-macosx", "no back end")] {
        let ir = Ir::parse(format!("target triple = \"{triple}\" @g = addrspace(10) global i8 0"));
        let error = ir.try_run("remove-julia-addrspaces,function(codegenprepare)").unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidArgument && error.to_string().contains(cause), "{error}");
        assert!(ir.text().contains("addrspace(10)"));
    }
}

/// LLVM cannot read what it prints of this module, so it is no file test.
#[test]
fn a_signature_inside_a_struct_takes_another_struct() {
    let holder = if llvm_major() >= 17 { "target(\"callback\", void (%inner))" } else { "void (%inner)*" };
    let ir = Ir::parse(format!(
        "%inner = type {{ i8 addrspace(10)* }} %outer = type {{ {holder}, %inner }} declare void @f(%outer)"
    ));
    assert!(ir.run("remove-julia-addrspaces") && !ir.text().contains("addrspace("));
}

#[test]
fn one_move_gives_each_value_its_own_space() {
    let ir = Ir::parse(
        "target triple = \"amdgcn-amd-amdhsa\"
        @a = global i8 0 @b = global i8 0 @c = global i8 0
        define void @f(ptr nonnull %a, ptr nonnull %b, ptr %c) { call void @f(ptr @a, ptr @b, ptr @c) ret void }",
    );
    let (options, before) = (MoveOptions::default(), ir.text());
    let too_large = |value: ValueRef| Some(if value.name() == "c" { 1 << 24 } else { 1 });
    assert_eq!(move_globals(&mut ir.module(), &options, too_large).unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!(ir.text(), before);

    let by_name =
        |value: ValueRef| [("a", 1), ("b", 3)].iter().find(|(name, _)| *name == value.name()).map(|row| row.1);
    assert!(move_globals(&mut ir.module(), &options, by_name).unwrap());
    assert!(move_params(&mut ir.module(), &options, by_name).unwrap());
    assert!(!move_allocas(&mut ir.module(), &options, by_name).unwrap());
    ir.verify();
    for part in [
        "@f(ptr addrspace(1) nonnull %a, ptr addrspace(3) %b, ptr %c)",
        "@f(ptr addrspace(1) @a, ptr addrspace(3) @b, ptr @c)",
    ] {
        assert!(ir.text().contains(part), "{}", ir.text());
    }
}
