//! `split-derived-pointers`, on programs that run and through its API.

use crate::host::Ir;
use crate::random_program::{self, Purpose};
use crate::{for_each_seed, random_julia};
use llvm_addrspaces::{ErrorKind, SplitOptions, split_derived_pointers, split_derived_pointers_in};
use regex_lite::Regex;
use std::cell::Cell;

fn count(counter: &Cell<usize>, more: usize) {
    counter.set(counter.get() + more);
}

/// The phis and selects of pointers in the spaces that `spaces` matches.
fn merges_in(ir: &Ir, spaces: &str) -> usize {
    let ty = format!(r"(<\d+ x )?(ptr|i64) addrspace\(({spaces})\)");
    Regex::new(&format!(r"= (phi|select i1 \S+,) {ty}")).unwrap().find_iter(&ir.text()).count()
}

/// The rules of Julia's `GCInvariantVerifier` that a new instruction could break.
fn assert_suits_julia(ir: &Ir) {
    let special = r"addrspace\((1[0-3])\)\*?>?";
    let cast = Regex::new(&format!(r"(addrspacecast|ptrtoint) .*{special} \S+ to (?:.*{special}|.*)$")).unwrap();
    for found in ir.text().lines().filter(|line| !line.contains("%probe")).filter_map(|line| cast.captures(line)) {
        assert!(&found[2] == "10" && found.get(3).is_some_and(|to| to.as_str() == "11"), "Julia forbids {}", &found[0]);
    }
}

fn output_of_julia(ir: &Ir) -> String {
    let declaration = Regex::new(r"(?m)^declare .*@julia.gc_loaded.*").unwrap();
    // LLVM cannot read a constant vector whose first lane starts with a brace.
    let text = ir.text().replace("{} addrspace", "%empty addrspace").replacen("\n@", "\n%empty = type {}\n@", 1);
    Ir::parse(&*declaration.replace(&text, random_julia::GC_LOADED)).output()
}

#[test]
fn julias_pointers_keep_their_address_and_their_owner() {
    let [checks, split, staying, calls, loads] = [(); 5].map(|()| Cell::new(0));
    for_each_seed(36, |random| {
        let before = Ir::parse(random_julia::generate(random));
        before.run("mem2reg");
        let after = before.clone();
        let report = after.try_run("split-derived-pointers<julia>").unwrap();
        assert_eq!(merges_in(&after, "11|13"), report.derived_merges.len(), "{report:#?}\n{}", after.text());
        assert!(!after.run("split-derived-pointers<julia>"), "a second run changed\n{}", after.text());
        count(&split, merges_in(&before, "11|13") - report.derived_merges.len());
        count(&staying, report.derived_merges.len());
        // Only the pass gives these a name.
        for (counter, operation) in [(&calls, "call .*gc_loaded"), (&loads, "load")] {
            count(counter, Regex::new(&format!(r"%p13\.\S+ = {operation}")).unwrap().find_iter(&after.text()).count());
        }

        let [expected, output] = [&before, &after].map(|ir| {
            ir.run("lower-base-pointers<julia>");
            assert_suits_julia(ir);
            output_of_julia(ir)
        });
        assert!(expected.lines().all(random_julia::is_right), "{expected}\n{}", before.text());
        assert_eq!(output, expected, "in\n{}", after.text());
        // The optimizer shows what has become undefined.
        after.run("default<O2>");
        assert_eq!(output_of_julia(&after), expected, "after O2");
        count(&checks, expected.lines().count());
    });
    let counts = [checks, split, staying, calls, loads].map(Cell::into_inner);
    assert!(
        counts.iter().all(|&count| count > 0) && counts[1] > counts[2] / 2,
        "the programs try too little: {counts:?}"
    );
}

#[test]
fn split_pointers_keep_their_offsets() {
    let split = Cell::new(0);
    for_each_seed(24, |random| {
        let has_structs = random.u32(..4) == 0;
        let ir = Ir::parse(random_program::generate_with(random, Purpose::Offsets, has_structs));
        let staying = ir.try_run("split-derived-pointers").unwrap().derived_merges;
        count(&split, ir.text().matches(".offset = phi").count());
        let again = ir.try_run("split-derived-pointers").unwrap();
        assert!(!again.changed && again.derived_merges.len() <= staying.len(), "{again:#?}\n{}", ir.text());
        ir.run("lower-base-pointers,default<O2>");
        for pair in ir.output().lines().collect::<Vec<_>>().chunks(2) {
            assert_eq!(pair[0], pair[1], "in\n{}", ir.text());
        }
    });
    assert!(split.get() > 20, "the programs hardly have a merge to split: {split:?}");
}

#[test]
fn casts_between_spaces_are_looked_through() {
    for_each_seed(9, |random| {
        let ir = Ir::parse(random_program::generate_with(random, Purpose::Accesses, false));
        let expected = ir.output();
        assert!(ir.run("split-derived-pointers<spaces=0-11;through-casts>"));
        assert!(!ir.run("split-derived-pointers<spaces=0-11;through-casts>"));
        ir.run("default<O2>");
        assert_eq!(ir.output(), expected);
    });
}

const TWO_FUNCTIONS: &str = "
define i8 @splits(ptr addrspace(10) %a, ptr addrspace(10) %b, i1 %c) {
  %first = addrspacecast ptr addrspace(10) %a to ptr addrspace(11)
  %second = addrspacecast ptr addrspace(10) %b to ptr addrspace(11)
  %either = select i1 %c, ptr addrspace(11) %first, ptr addrspace(11) %second
  %byte = load i8, ptr addrspace(11) %either
  ret i8 %byte
}
define i8 @stays(ptr addrspace(10) %a, ptr %stack, ptr addrspace(11) %x, ptr addrspace(11) %0, i1 %c) {
  %tracked = addrspacecast ptr addrspace(10) %a to ptr addrspace(11)
  %untracked = addrspacecast ptr %stack to ptr addrspace(11)
  %mixed = select i1 %c, ptr addrspace(11) %tracked, ptr addrspace(11) %untracked
  store i8 0, ptr %stack
  br label %2
2:
  %3 = select i1 %c, ptr addrspace(11) %x, ptr addrspace(11) %0
  %4 = call ptr addrspace(11) @llvm.ptrmask.p11.i64(ptr addrspace(11) %tracked, i64 -8)
  %masked = select i1 %c, ptr addrspace(11) %4, ptr addrspace(11) %tracked
  %pair = insertvalue { ptr addrspace(11) } poison, ptr addrspace(11) %tracked, 0
  %pairs = select i1 %c, { ptr addrspace(11) } %pair, { ptr addrspace(11) } zeroinitializer
  ret i8 0
}
declare ptr addrspace(11) @llvm.ptrmask.p11.i64(ptr addrspace(11), i64)";

#[test]
fn the_report_gives_a_reason_for_each_merge_that_stays() {
    let ir = Ir::parse(TWO_FUNCTIONS);
    let report = split_derived_pointers(&mut ir.module(), &SplitOptions::julia()).unwrap();
    let wanted = [
        "%mixed in @stays merges tracked pointers with untracked ones",
        "%3 in @stays merges pointers that have no tracked base",
        "%masked in @stays comes from %4, which has an offset that is no sum of GEPs",
        "%pairs in @stays holds untracked pointers in an aggregate",
    ];
    assert_eq!(report.derived_merges.iter().map(ToString::to_string).collect::<Vec<_>>(), wanted);
}

#[test]
fn one_function_is_split_alone() {
    let (ir, other, complete) =
        (Ir::parse(TWO_FUNCTIONS), Ir::parse(TWO_FUNCTIONS), SplitOptions::julia().complete(true));
    let (before, split) = (ir.text(), |function| split_derived_pointers_in(&mut ir.module(), function, &complete));
    let refusal = split_derived_pointers(&mut ir.module(), &complete).unwrap_err();
    assert!(refusal.to_string().contains("4 merges") && refusal.to_string().contains("%mixed in @stays"), "{refusal}");
    assert_eq!(split(ir.function("stays")).unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(split(other.function("splits")).unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert!(!split(ir.function("llvm.ptrmask.p11.i64")).unwrap().changed);
    assert_eq!(ir.text(), before);
    assert!(split(ir.function("splits")).unwrap().changed && ir.text().contains("%either.base = select"));
}
