//! Lowered programs under `lli`. Each access is checked against the arena of its pointer's space, as in `narrowing`.

use crate::for_each_seed;
use crate::host::Ir;
use crate::narrowing::{WRONG_SPACE, checked};
use crate::random_kernel::{Mixing, generate, generate_kernel};
use std::cell::Cell;

const SPIR: &str = "target datalayout = \"e-i64:64\"\ntarget triple = \"spir64\"\n";

fn for_spir(source: &str, level: &str) -> Ir {
    let ir = Ir::parse(SPIR.to_owned() + source);
    ir.run(&format!("default<{level}>"));
    ir
}

fn assert_prints(ir: &Ir, expected: &str) {
    let text = ir.text();
    assert!(!text.contains("addrspace(4)") && checked(ir).output() == expected, "{text}");
    // The optimizer shows what has become undefined.
    let optimized = Ir::parse(text.replace(SPIR, ""));
    optimized.run("default<O2>");
    assert!(optimized.output() == expected, "after O2:\n{text}");
}

#[test]
fn programs_print_the_same_with_tags() {
    for_each_seed(3, |random| {
        let source = generate_kernel(random, Mixing::Anywhere);
        let expected = Ir::parse(&source).output();
        for level in ["O0", "O1", "O2"] {
            let ir = for_spir(&source, level);
            ir.run(&format!(
                "lower-generic-pointers<{}>",
                random.choice(["whole-program", "whole-program;clone-limit=0", "declarations"]).unwrap()
            ));
            assert_prints(&ir, &expected);
        }
    });
}

#[test]
fn programs_print_the_same_in_the_logical_form_and_get_no_pointer_from_a_number() {
    for_each_seed(3, |random| {
        let source = generate_kernel(random, Mixing::InRegisters);
        let expected = Ir::parse(&source).output();
        for level in ["O0", "O1", "O2"] {
            let ir = for_spir(&source, level);
            ir.run(&format!(
                "lower-generic-pointers<logical;whole-program;{}>",
                random.choice(["", "clone-limit=0"]).unwrap()
            ));
            assert!(!ir.text().contains("inttoptr"), "{}", ir.text());
            assert_prints(&ir, &expected);
        }
    });
}

#[test]
fn a_wrong_tag_is_caught() {
    for_each_seed(1, |random| {
        let ir = for_spir(&generate(random, Mixing::Anywhere), "O0");
        ir.run("lower-generic-pointers<declarations;clone-limit=0>");
        // Local pointers get the tag of private ones.
        let spoiled = Ir::parse(ir.text().replace(&(5i64 << 60).to_string(), &(3i64 << 60).to_string()));
        let is_wrong =
            |ir: &Ir| checked(ir).try_output().ok().is_none_or(|text| text.lines().any(|line| line == WRONG_SPACE));
        assert!(is_wrong(&spoiled) && !is_wrong(&ir));
    });
}

#[test]
fn where_narrowing_suffices_the_bodies_are_its_own() {
    for_each_seed(30, |random| {
        let source = SPIR.to_owned() + &generate(random, Mixing::Never);
        let [narrowed, lowered] = ["narrow-addrspaces<complete>", "lower-generic-pointers"].map(|pass| {
            let ir = Ir::parse(&source);
            ir.run(&format!("{pass},globaldce,strip-dead-prototypes"));
            ir.text()
        });
        // With typed pointers, narrowing leaves the type of a stack struct as it is.
        let code = |text: &str| text[text.find("define").unwrap()..].replace("i32 addrspace(4)*", "i64");
        assert_eq!(code(&lowered), code(&narrowed));
    });
}

#[test]
fn results_repeat_and_settle_and_a_refusal_changes_nothing() {
    let refusals = Cell::new(0);
    let (tags, logical) = ("lower-generic-pointers<whole-program>", "lower-generic-pointers<whole-program;logical>");
    for_each_seed(12, |random| {
        let source = SPIR.to_owned() + &generate(random, Mixing::Anywhere);
        let (ir, twin) = (Ir::parse(&source), Ir::parse(&source));
        let before = ir.text();
        if let Err(error) = ir.clone().try_run(logical) {
            assert_eq!(ir.try_run(logical).unwrap_err().to_string(), error.to_string());
            assert_eq!(ir.text(), before);
            refusals.set(refusals.get() + 1);
        }
        assert!(ir.run(tags) && twin.run(tags));
        assert!(!twin.run(tags));
        assert_eq!(ir.text(), twin.text());
    });
    assert!(refusals.get() > 2);
}
