//! The text of pipelines.

use crate::host::Ir;
use llvm_addrspaces::{ErrorKind, remove_addrspaces};
use proptest::prelude::*;
use std::collections::BTreeMap;

fn globals_in(spaces: std::ops::Range<u32>) -> Ir {
    Ir::parse(spaces.map(|space| format!("@g{space} = addrspace({space}) global i8 0\n")).collect::<String>())
}

#[test]
fn a_bad_entry_is_quoted_and_nothing_runs() {
    for (pass, quoted) in [
        ("remap-addrspaces<1=2;1=3>", "'1=3': space 1 is mapped twice"),
        ("remap-addrspaces<1-5=0;3-9=1>", "'3-9=1': space 3 is mapped twice"),
        ("remap-addrspaces<13-10=0>", "'13-10=0': the range is reversed"),
        ("remap-addrspaces<1=16777216>", "'1=16777216'"),
        ("remap-addrspaces<99999999999999999999=1>", "'99999999999999999999=1'"),
        ("remap-addrspaces<-1=0>", "'-1=0'"),
        ("remap-addrspaces<1>", "'1'"),
        ("remap-addrspaces<1=2;forse>", "'forse'"),
        ("remap-addrspaces", "the map is empty"),
        ("remove-addrspaces<1=2>", "'1=2'"),
        ("remove-addrspaces<force", "'<force'"),
        ("remove-ni<force>", "'force'"),
        ("move-globals", "<to=1>"),
        ("move-globals<too=1>", "'too=1'"),
        ("move-globals<to=1;to=2>", "'to=2'"),
        ("move-globals<to=1;name=[a>", "'name=[a'"),
        ("move-params<to=1;address-taken=maybe>", "'address-taken=maybe'"),
        ("print<base-pointers;spaces=x>", "'spaces=x'"),
        ("remove-adrspaces", "'remove-adrspaces'"),
    ] {
        let ir = globals_in(0..4);
        let before = ir.text();
        let error = ir.try_run(&format!("remove-addrspaces,{pass}")).unwrap_err();
        assert!(error.to_string().contains(quoted), "{pass}: {error}");
        assert_eq!((error.kind(), ir.text()), (ErrorKind::InvalidArgument, before));
    }
}

#[test]
fn a_filter_that_matches_nothing_is_reported() {
    for (pipeline, unmatched) in [
        ("move-params<to=1;index=9>", &["move-params<index=9>"][..]),
        ("move-params<to=1;index=0;index=9;function=f>", &["move-params<index=9>"]),
        ("move-params<to=1;index=1;function=f>", &["move-params<function=f;index=1>"]),
        ("move-params<to=1;kernels;byref>", &["move-params<kernels>", "move-params<byref>"]),
        (
            "move-globals<to=1;constants>,move-allocas<to=1;function=*>",
            &["move-globals<constants>", "move-allocas<function=*>"],
        ),
        ("move-functions<to=1;name=f;name=h*>", &["move-functions<name=h*>"]),
        ("move-globals<to=1;name=v>,move-allocas<to=1>", &[]),
    ] {
        let ir = Ir::parse(
            "@v = global i8 0 define void @f(ptr %p) { ret void } define void @g(i8 %n, ptr %p) { ret void }",
        );
        assert_eq!(ir.try_run(pipeline).unwrap().unmatched_filters, unmatched, "{pipeline}");
    }
}

#[test]
fn a_callback_may_give_the_largest_space_and_no_more() {
    let ir = globals_in(1..2);
    let error = remove_addrspaces(&mut ir.module(), |space| space << 24).unwrap_err();
    assert!(error.to_string().contains("'1=16777216'"), "{error}");
    assert!(remove_addrspaces(&mut ir.module(), |space| space * 0xFF_FFFF).unwrap());
    assert!(ir.text().contains("addrspace(16777215)"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_map_means_what_it_says_however_it_is_spaced(
        ranges in prop::collection::vec((1..30u32, 0..3u32, 0..40u32), 1..5),
        gap in "[ \t]{0,2}",
    ) {
        let spell = |&(first, more, to): &(u32, u32, u32)| match more {
            0 => format!("{gap}{first}{gap}={gap}{to}{gap}"),
            _ => format!("{gap}{first}{gap}-{gap}{}={to}", first + more),
        };
        let text = format!("{gap}remap-addrspaces<{}>{gap}", ranges.iter().map(spell).collect::<Vec<_>>().join(";"));
        let pairs: Vec<_> = ranges.iter().flat_map(|&(first, more, to)| (first..=first + more).map(move |from| (from, to))).collect();
        let map: BTreeMap<u32, u32> = pairs.iter().copied().collect();
        match globals_in(0..40).try_run(&text) {
            Ok(report) => {
                prop_assert_eq!(map.len(), pairs.len());
                prop_assert_eq!(report.mapped_spaces, map.into_iter().filter(|(from, to)| from != to).collect::<Vec<_>>());
            }
            Err(error) => prop_assert!(map.len() < pairs.len() && error.to_string().contains("mapped twice"), "{error}"),
        }
    }

    #[test]
    fn any_text_is_accepted_or_a_bad_argument(
        pass in prop::sample::select(vec!["remap-addrspaces", "move-globals", "lower-base-pointers", "print<base-pointers"]),
        rest in "<?([0-9;=<> é*,()-]|to=|name=|spaces=|force|base-pointers){0,12}>?",
    ) {
        if let Err(error) = globals_in(0..3).try_run(&format!("{pass}{rest}")) {
            prop_assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        }
    }
}
