//! Generated programs under `lli`.

use crate::host::Ir;
use crate::random_program::{Purpose, generate, generate_with};
use crate::separate_spaces::{SPACE, separate};
use crate::{for_each_seed, random_kernel};
use std::collections::HashSet;

#[test]
fn programs_print_the_same_after_each_pass() {
    let pipelines = [
        "remove-julia-addrspaces<keep-null-valid>",
        "remove-addrspaces<keep-null-valid;skip-metadata>,remove-ni",
        "remap-addrspaces<1=10;10=2;11=1>",
        "propagate-julia-addrspaces",
        "split-derived-pointers<spaces=0-11>",
        "narrow-addrspaces<generic=11>",
        "move-globals<to=1>,move-allocas<to=3>,narrow-addrspaces<generic=0>",
        "replace-ptrs-with-ints,verify-ptrs-as-ints",
        "replace-ptrs-with-ints<keep-external>",
    ];
    for_each_seed(6, |random| {
        let source = generate(random, Purpose::Accesses);
        let expected = Ir::parse(&source).output();
        for pipeline in pipelines {
            let ir = Ir::parse(&source);
            ir.run(pipeline);
            assert_eq!(ir.output(), expected, "after {pipeline}");
            // The optimizer shows what has become undefined.
            ir.run("default<O2>");
            assert_eq!(ir.output(), expected, "after {pipeline} and O2");
        }
    });
}

/// What the program prints after `moves`, on a machine where `SPACE` has its own addresses. It may crash.
fn output_after(source: &str, moves: &[&str], options: &str) -> Option<String> {
    let ir = Ir::parse(source);
    for pass in moves {
        assert!(ir.run(&format!("{pass}to={SPACE}{options}>")), "{pass} moved nothing");
    }
    separate(&ir);
    ir.try_output().ok()
}

#[test]
fn moved_values_work_where_their_space_has_other_addresses() {
    let moves = ["move-globals<", "move-params<", "move-allocas<"];
    for_each_seed(4, |random| {
        let source = generate(random, Purpose::Accesses);
        let expected = Some(Ir::parse(&source).output());
        for chosen in moves.chunks(1).chain([&moves[..]]) {
            assert_eq!(output_after(&source, chosen, ""), expected, "after {chosen:?}");
        }
    });
}

#[test]
fn indirect_callers_need_their_wrappers() {
    let spoiled = std::cell::Cell::new(0);
    for_each_seed(8, |random| {
        let (source, moves) =
            (random_kernel::generate(random, random_kernel::Mixing::Anywhere), ["move-params<from=4;"]);
        let expected = Some(Ir::parse(&source).output());
        assert_eq!(output_after(&source, &moves, ""), expected);
        spoiled.set(spoiled.get() + usize::from(output_after(&source, &moves, ";address-taken=move") != expected));
    });
    assert!(spoiled.get() > 0, "no program noticed a missing cast");
}

#[test]
fn inferred_offsets_are_the_true_ones() {
    let derived = std::cell::Cell::new(0);
    for_each_seed(30, |random| {
        let (layout, has_structs) = random.choice([("", true), ("ni:1", true), ("ni:1", false)]).unwrap();
        let source = generate_with(random, Purpose::Offsets, has_structs);
        let ir = Ir::parse(format!("target datalayout = \"{layout}\"\n{source}"));
        ir.run("lower-base-pointers,remove-ni");
        assert!(has_structs || !ir.text().contains("ptrtoint"));
        let output = ir.output();
        ir.run("default<O2>");
        assert_eq!(ir.output(), output);
        for pair in output.lines().collect::<Vec<_>>().chunks(2) {
            assert_eq!(pair[0], pair[1], "in\n{}", ir.text());
            derived.set(derived.get() + usize::from(pair[0] != "0"));
        }
    });
    assert!(derived.get() > 100, "the programs hardly derive any pointer");
}

#[test]
fn no_twin_is_needless() {
    for_each_seed(200, |random| {
        let ir = Ir::parse(generate(random, Purpose::Offsets));
        ir.run("lower-base-pointers");
        let (text, mut in_block) = (ir.text(), HashSet::new());
        for line in text.lines() {
            let Some((name, rest)) = line.trim().split_once(" = ").filter(|_| line.contains("!is_base_value")) else {
                in_block.retain(|_| !line.ends_with(':'));
                continue;
            };
            let operation = rest.split(", !").next().unwrap();
            assert!(in_block.insert(operation), "{name} is a duplicate in\n{text}");
            assert!(text.matches(&format!(" {name}")).count() > 1, "{name} is unused in\n{text}");
            let inputs = operation.split("[ ").skip(1).filter_map(|input| input.split(',').next());
            let inputs: HashSet<&str> = inputs.filter(|&input| input != name && input != "poison").collect();
            assert!(!operation.starts_with("phi") || inputs.len() > 1, "{name} has one input in\n{text}");
        }
    });
}
