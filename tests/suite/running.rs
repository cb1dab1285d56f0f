//! Generated programs under `lli`.

use crate::for_each_seed;
use crate::host::Ir;
use crate::random_program::{Purpose, generate};
use std::collections::HashSet;

#[test]
fn programs_print_the_same_after_each_pass() {
    let pipelines = [
        "remove-julia-addrspaces<keep-null-valid>",
        "remove-addrspaces<keep-null-valid;skip-metadata>,remove-ni",
        "remap-addrspaces<1=10;10=2;11=1>",
        "propagate-julia-addrspaces",
        "narrow-addrspaces<generic=11>",
        "move-globals<to=1>,move-allocas<to=3>,narrow-addrspaces<generic=0>",
        "move-globals<to=1>",
        "move-params<to=2>",
        "move-allocas<to=3>",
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

#[test]
fn inferred_offsets_are_the_true_ones() {
    let derived = std::cell::Cell::new(0);
    for_each_seed(30, |random| {
        let ir = Ir::parse(generate(random, Purpose::Offsets));
        ir.run("lower-base-pointers");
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
