//! What must hold for any module and any map.

use crate::for_each_seed;
use crate::host::Ir;
use crate::random_module::{SPACES, generate};
use llvm_addrspaces::{ErrorKind, RemoveOptions, remove_addrspaces, remove_addrspaces_with};
use std::collections::BTreeMap;

const SEEDS: u64 = 150;

fn remap(ir: &Ir, map: &BTreeMap<u32, u32>) -> bool {
    let changed = remove_addrspaces(&mut ir.module(), |space| map.get(&space).copied().unwrap_or(space)).unwrap();
    ir.verify();
    changed
}

/// Both readers must see what the printer saw. They would repair the name of an intrinsic, and fold a needless cast.
fn assert_survives_saving(ir: &Ir) {
    assert_eq!(Ir::parse(ir.text()).text(), ir.text());
    assert_eq!(Ir::parse(ir.bitcode()).text(), ir.text());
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
        assert!(ir.run("remove-addrspaces<force>"));
        neighbour.verify();
    });
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for_each_seed(3, |random| {
        // Enough functions for the scan to start its threads.
        let source = generate(random);
        let definitions = &source[source.find("define ").unwrap()..source.rfind("\n}").unwrap() + 3];
        let copies = (0..400).map(|copy| definitions.replace("@f", &format!("@copy{copy}_")));
        let source = source.clone() + &copies.collect::<String>();
        let [alone, together] = [1, 4].map(|threads| {
            let (ir, caller) = (Ir::parse(&source), std::thread::current().id());
            let map = |space| if std::thread::current().id() == caller { space / 2 } else { panic!("another thread") };
            let report = remove_addrspaces_with(&mut ir.module(), map, &RemoveOptions::default().max_threads(threads));
            ir.verify();
            (report.unwrap(), ir.bitcode())
        });
        assert!(alone == together);
    });
}

#[test]
fn the_other_passes_give_valid_modules_and_settle() {
    let pipelines = [
        "replace-ptrs-with-ints,verify-ptrs-as-ints",
        "replace-ptrs-with-ints<keep-external>,verify-ptrs-as-ints<keep-external>",
        "propagate-julia-addrspaces",
        "move-globals<to=1>,move-globals<from=10;to=2>",
        "move-params<to=1>,move-allocas<to=2>",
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
            assert!(!ir.run(pipeline), "{pipeline} changed\n{after}\nagain, to\n{}", ir.text());
            assert_eq!(ir.text(), after);
        }
    });
}
