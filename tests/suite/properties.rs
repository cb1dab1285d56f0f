//! What must hold for any module and any map.

use crate::for_each_seed;
use crate::host::Ir;
use crate::random_module::{SPACES, generate, generate_functions};
use llvm_addrspaces::*;
use regex_lite::Regex;
use std::cell::Cell;
use std::collections::BTreeMap;

const SEEDS: u64 = 150;

fn remap(ir: &Ir, map: &BTreeMap<u32, u32>) -> bool {
    let report = remove_addrspaces_with(&mut ir.module(), |space| map.get(&space).copied().unwrap_or(space), &forced());
    ir.verify();
    report.unwrap().changed
}

/// Some of the modules are for GPUs, and the maps heed no roles.
fn forced() -> RemoveOptions {
    RemoveOptions::default().force(true)
}

/// Both readers must see what the printer saw. They would repair the name of an intrinsic, and fold a needless cast.
fn assert_survives_saving(ir: &Ir) {
    assert_eq!(Ir::parse(ir.text()).text(), ir.text());
    // The bitcode reader adds to the layout what the triple implies.
    let without_layout =
        |text: String| text.lines().filter(|line| !line.starts_with("target data")).collect::<String>();
    assert_eq!(without_layout(Ir::parse(ir.bitcode()).text()), without_layout(ir.text()));
}

#[test]
fn no_mapped_space_is_left_and_a_second_removal_changes_nothing() {
    for_each_seed(SEEDS, |random| {
        let ir = Ir::parse(generate(random));
        let (gone, targets): (Vec<u32>, Vec<u32>) = SPACES.into_iter().partition(|&space| space != 0 && random.bool());
        let map = gone.iter().map(|&space| (space, *random.choice(&targets).unwrap())).collect();
        let before = ir.text();
        assert_eq!(remap(&ir, &map), ir.text() != before);
        assert_survives_saving(&ir);

        let after = ir.text();
        for space in gone {
            let spellings = [format!("addrspace({space})"), format!(".p{space}."), format!(".p{space}i")];
            assert!(!spellings.iter().any(|spelling| after.contains(spelling)), "space {space} is left in\n{after}");
        }
        assert!(!remap(&ir, &map));
        assert_eq!(ir.text(), after);
    });
}

#[test]
fn a_permutation_and_its_inverse_restore_the_module() {
    for_each_seed(SEEDS, |random| {
        let ir = Ir::parse(generate(random));
        ir.keep_null_valid();
        let (before, mut targets) = (ir.text(), SPACES);
        random.shuffle(&mut targets);
        remap(&ir, &SPACES.into_iter().zip(targets).collect());
        assert_survives_saving(&ir);
        remap(&ir, &targets.into_iter().zip(SPACES).collect());
        assert_eq!(ir.text(), before);
    });
}

#[test]
fn renumbering_gives_what_renumbering_the_text_gives() {
    for_each_seed(SEEDS, |random| {
        let source = generate(random);
        let ir = Ir::parse(&source);
        remap(&ir, &[(10, 7), (11, 8)].into());
        let spellings = [("(10)", "(7)"), ("(11)", "(8)"), (".p10i8", ".p7i8"), (".p11i8", ".p8i8")];
        let edited = spellings.iter().fold(source, |text, (old, new)| text.replace(old, new));
        assert_eq!(ir.text(), Ir::parse(edited).text());
    });
}

#[test]
fn a_refusal_changes_nothing() {
    for_each_seed(SEEDS, |random| {
        let ir = Ir::parse(format!(
            "target datalayout = \"p2:32:32\"\n{}@narrow = addrspace(2) global i8 0",
            generate(random)
        ));
        let (before, neighbour) = (ir.text(), ir.clone());
        let error = remove_addrspaces(&mut ir.module(), |_| 0).unwrap_err();
        assert_eq!((error.kind(), ir.text(), neighbour.text()), (ErrorKind::Refused, before.clone(), before));
        assert!(ir.run("remap-addrspaces<1-2=0;10-11=0;force>"));
        neighbour.verify();
    });
}

/// The same map as a pipeline spells it, which takes the walk that has no survey.
fn as_table(map: &BTreeMap<u32, u32>, options: &str) -> String {
    format!(
        "remap-addrspaces<{}force;{options}>",
        map.iter().map(|(from, to)| format!("{from}={to};")).collect::<String>()
    )
}

fn any_map(random: &mut fastrand::Rng) -> BTreeMap<u32, u32> {
    SPACES.map(|space| (space, if random.bool() { space } else { random.choice(SPACES).unwrap() })).into()
}

#[test]
fn a_table_does_what_a_callback_does() {
    for_each_seed(SEEDS, |random| {
        let (source, map) = (generate(random), any_map(random));
        let [by_table, by_callback] = [(); 2].map(|()| Ir::parse(&source));
        let callback = |space| map.get(&space).copied().unwrap_or(space);
        let report = remove_addrspaces_with(&mut by_callback.module(), callback, &forced()).unwrap();
        let mut of_pipeline = by_table.try_run(&as_table(&map, "")).unwrap();
        // Only a pipeline lists them.
        of_pipeline.kernels.clear();
        assert_eq!((of_pipeline, by_table.text()), (report, by_callback.text()));
    });
}

#[test]
fn skipping_metadata_leaves_only_constants_in_nodes() {
    let (left, searched) = (Cell::new(0), Cell::new(0));
    for_each_seed(SEEDS, |random| {
        let (source, map) = (generate(random), any_map(random));
        let [thorough, by_table, by_callback] = [(); 3].map(|()| Ir::parse(&source));
        thorough.run(&as_table(&map, ""));
        by_table.run(&as_table(&map, "skip-metadata"));
        let (callback, options) = (|space| map.get(&space).copied().unwrap_or(space), forced());
        remove_addrspaces_with(&mut by_callback.module(), callback, &options.skip_metadata(true)).unwrap();
        assert_eq!(by_table.text(), by_callback.text());
        Ir::parse(by_table.bitcode());

        let counter = if by_table.text() == thorough.text() { &searched } else { &left };
        counter.set(counter.get() + 1);
        let code = |ir: &Ir| {
            let (text, numbers) = (ir.text(), Regex::new(r"!\d+").unwrap());
            let lines = text.lines().filter(|line| !line.starts_with(['!', '%']));
            lines.map(|line| numbers.replace_all(line, "!").into_owned()).collect::<Vec<_>>()
        };
        assert_eq!(code(&by_table), code(&thorough));
    });
    assert!(left.get() > 0 && searched.get() > 0, "the modules never took one of the two ways");
}

#[test]
fn kept_code_stays_where_it_is() {
    for_each_seed(SEEDS, |random| {
        let (ir, map) = (Ir::parse(generate(random)), any_map(random));
        ir.run(&as_table(&map, "keep-code;mangled-names"));
        assert_survives_saving(&ir);
        let text = ir.text();
        let has_moved =
            Regex::new(r"(?m)^(define|declare) .*\) addrspace\(\d+\)( [#!{].*)?$|^target datalayout.*P").unwrap();
        assert!(!has_moved.is_match(&text), "in\n{text}");
    });
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for_each_seed(4, |random| {
        // Enough code for the walk to start its threads.
        let source = generate_functions(random, 800);
        let results = [(1, false), (4, false), (4, true)].map(|(threads, as_callback)| {
            let (ir, caller) = (Ir::parse(&source), std::thread::current().id());
            let on_this_thread = |space| {
                assert_eq!(std::thread::current().id(), caller);
                map_julia_space(space)
            };
            let (mut module, options) = (ir.module(), RemoveOptions::default().max_threads(threads));
            let report = match as_callback {
                true => remove_addrspaces_with(&mut module, on_this_thread, &options),
                false => remove_julia_addrspaces_with(&mut module, &options),
            };
            ir.verify();
            (report.unwrap(), ir.bitcode())
        });
        assert!(results.iter().all(|result| *result == results[0]));
    });
}

#[test]
fn packing_gives_a_valid_module_or_leaves_it() {
    let packed = std::cell::Cell::new(0);
    for_each_seed(SEEDS / 2, |random| {
        let source = generate(random);
        for (space, options) in
            [0, 1, 10].into_iter().flat_map(|space| ["", "each", "hook=base"].map(|options| (space, options)))
        {
            let ir = Ir::parse(&source);
            let before = ir.text();
            let changed = ir
                .try_run(&format!("pack-variables<space={space};whole-program;{options}>"))
                .is_ok_and(|report| report.changed);
            assert_eq!(changed, ir.text() != before);
            assert_survives_saving(&ir);
            packed.set(packed.get() + usize::from(changed));
        }
    });
    assert!(packed.get() > 20, "{packed:?}");
}

#[test]
fn lowering_leaves_no_generic_pointer_or_the_module_as_it_was() {
    let lowered = Cell::new(0);
    for_each_seed(SEEDS / 2, |random| {
        let source = format!("target datalayout = \"e-i64:64\"\n{}", generate(random));
        for (space, options) in [0, 2, 21].into_iter().flat_map(|space| {
            ["", "whole-program", "declarations", "logical;declarations"].map(|options| (space, options))
        }) {
            let ir = Ir::parse(&source);
            // A cast to one of Julia's spaces would be refused.
            ir.run("remap-addrspaces<10=20;11=21;force>");
            let before = ir.text();
            let outcome = ir.try_run(&format!("lower-generic-pointers<generic={space};{options}>"));
            let (changed, after) = (outcome.as_ref().is_ok_and(|report| report.changed), ir.text());
            assert_eq!(changed, after != before, "{space} {options}");
            assert!(outcome.is_err() || !after.contains(&format!("addrspace({space})")), "{space} {options}\n{after}");
            assert_survives_saving(&ir);
            lowered.set(lowered.get() + usize::from(changed));
        }
    });
    assert!(lowered.get() > 5, "{lowered:?}");
}

#[test]
fn the_other_passes_give_valid_modules_and_settle() {
    let pipelines = [
        "replace-ptrs-with-ints,verify-ptrs-as-ints",
        "replace-ptrs-with-ints<keep-external>,verify-ptrs-as-ints<keep-external>",
        "propagate-julia-addrspaces",
        "move-globals<to=1>,move-globals<from=10;to=2>",
        "propagate-julia-addrspaces<spaces=1-2>",
        "split-derived-pointers<spaces=0-11;through-casts>",
        "split-derived-pointers<julia>",
        "narrow-addrspaces<generic=0>",
        "narrow-addrspaces<generic=1;builtins>",
        "narrow-addrspaces<generic=11;no-clone>",
        "move-functions<to=1>,move-functions<from=1;to=2;name=f*>,move-params<to=2;declarations;index=1>",
        "move-params<to=7>,move-allocas<to=2>",
        "move-params<from=10;to=0>,move-params<to=1;kernels>",
    ];
    for_each_seed(SEEDS / 2, |random| {
        let layout = random.choice(["", "ni:10:11", "p1:32:32-p2:64:64:64:32"]).unwrap();
        let source = format!("target datalayout = \"{layout}\"\n{}", generate(random));
        for pipeline in pipelines {
            let ir = Ir::parse(&source);
            let before = ir.text();
            assert_eq!(ir.run(pipeline), ir.text() != before, "{pipeline}");
            assert_survives_saving(&ir);
            let after = ir.text();
            assert!(!ir.run(pipeline) && ir.text() == after, "{pipeline} changed\n{after}\nagain, to\n{}", ir.text());
        }
    });
}
