//! Generated modules and programs on their way between targets.

use crate::for_each_seed;
use crate::host::{Ir, llvm_major};
use crate::{random_kernel, random_module};
use llvm_addrspaces::{ErrorKind, RetargetOptions, retarget};
use std::cell::Cell;

/// With layouts, since an LLVM may lack the back ends.
const TARGETS: [(&str, &str); 5] = [
    ("spir64", "e-i64:64-G1"),
    ("amdgcn-amd-amdhsa", "e-p3:32:32-p5:32:32-i64:64-A5-G1"),
    ("nvptx64-nvidia-cuda", "e-i64:64"),
    ("air64-apple-macosx", "e-i64:64"),
    ("x86_64-unknown-linux-gnu", "e-i64:64"),
];

/// What the generated modules may be refused for.
const REASONS: [&str; 8] = [
    "nothing proves that",
    "the IR does not show",
    "would change in memory",
    "relies on the bits of a pointer",
    "uses address 0",
    "a cast to the new space would lose bits",
    "is a private variable",
    "carries a number in a pointer",
];

fn options((triple, layout): (&str, &str)) -> RetargetOptions {
    RetargetOptions::to(triple).layout(layout)
}

#[test]
fn a_module_comes_out_valid_or_untouched() {
    let (carried, refused) = (Cell::new(0), Cell::new(0));
    for_each_seed(150, |random| {
        let source = random_module::generate_portable(random);
        for target in TARGETS {
            let ir = Ir::parse(&source);
            let before = ir.text();
            let options = [1, 2, 10, 11]
                .into_iter()
                .fold(options(target), |options, space| options.map_space(space, random.choice([0, 1, 3]).unwrap()));
            let options = options.keep_signatures(random.bool());
            let report = match retarget(&mut ir.module(), &options) {
                Ok(report) => report,
                Err(error) => {
                    let text = error.to_string();
                    let is_expected = REASONS.iter().any(|reason| text.contains(reason));
                    assert!(error.kind() == ErrorKind::Refused && is_expected, "{error}\n{before}");
                    assert_eq!(ir.text(), before);
                    refused.set(refused.get() + 1);
                    continue;
                }
            };
            ir.verify();
            assert!(report.changed && ir.text().contains(target.0));
            assert_eq!(Ir::parse(ir.text()).text(), ir.text());
            carried.set(carried.get() + 1);
        }
    });
    assert!(
        carried.get() > refused.get() / 2 && refused.get() > 0,
        "{carried:?} were carried over, and {refused:?} refused"
    );
}

#[test]
fn programs_print_the_same_after_a_tour() {
    let on_this_machine = |ir: &Ir| {
        Ir::parse(ir.text().lines().filter(|line| !line.starts_with("target ")).collect::<Vec<_>>().join("\n")).output()
    };
    let (tours, programs) = (Cell::new(0), Cell::new(0));
    for_each_seed(8, |random| {
        programs.set(programs.get() + 1);
        let source = random_kernel::generate(random, random_kernel::Mixing::Anywhere);
        let expected = Ir::parse(&source).output();
        for gpu in &TARGETS[1..4] {
            let ir = Ir::parse(format!("target triple = \"spir64\"\n{source}"));
            ir.run(random.choice(["verify", "narrow-addrspaces"]).unwrap());
            // The programs have variables in the private space, and need their `printf` back.
            retarget(&mut ir.module(), &options(*gpu).map_space(0, 0).keep_names(true)).unwrap();
            // The optimizer acts on whatever has turned false.
            let combine = if llvm_major() >= 18 { "instcombine<no-verify-fixpoint>" } else { "instcombine" };
            ir.run(&format!("sroa,{combine},gvn,simplifycfg"));
            // No C compiler made these functions, so on AMDGPU nothing proves their types.
            let back = options(TARGETS[4]).static_locals(true).keep_signatures(gpu.0.starts_with("amdgcn"));
            if let Err(error) = retarget(&mut ir.module(), &back) {
                assert!(error.to_string().contains("relies on the bits"), "{error}");
                continue;
            }
            assert!(!ir.text().contains("addrspace("));
            assert!(on_this_machine(&ir) == expected, "by way of {gpu:?}:\n{}", ir.text());
            tours.set(tours.get() + 1);
        }
    });
    assert!(tours.get() > 2 * programs.get(), "most programs did not come back");
}

#[test]
fn wrong_text_after_it_keeps_it_from_running() {
    let ir = Ir::parse("target triple = \"spir64\"\n@g = addrspace(1) global i8 0");
    let before = ir.text();
    for pipeline in
        ["retarget<triple=spirv64>,nonsense", "module(retarget<triple=spirv64>),instcombine", "retarget<tripel=x>"]
    {
        assert_eq!((ir.try_run(pipeline).unwrap_err().kind(), ir.text()), (ErrorKind::InvalidArgument, before.clone()));
    }
    assert!(ir.run(" retarget< triple = spirv64 > , verify ") && !ir.run("retarget<triple=spirv64>"));
}

#[test]
fn the_passes_after_it_get_the_new_target() {
    let ir = Ir::parse("target triple = \"spir64\"\ndefine spir_func void @f() { ret void }");
    // SPIR has no target machine, and this pass needs one. It has a name from LLVM 18.
    let later = if llvm_major() >= 18 { "codegenprepare" } else { "instsimplify" };
    assert!(ir.run(&format!("retarget<triple=i686-unknown-linux-gnu>,{later}")));
    assert!(ir.text().contains("-p:32:32-"), "{}", ir.text());
}
