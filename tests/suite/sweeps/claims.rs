//! Every attribute and kind of metadata, on each thing that a pass changes.
//!
//! The inputs are the file tests, which hold each thing that some pass changes. One sweep puts a claim wherever the
//! verifier allows it, and looks at what has become of it. The other lets LLVM infer claims before and after a pass.

mod inference;
mod kinds;
mod sites;

use super::part_of;
use crate::host::{Ir, llvm_major};
use kinds::{Form, Kind, Sort};
use llvm_addrspaces::command_support::declarations;
use regex_lite::Regex;
use sites::{Claim, Place, Site, is_valid, sites};
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::LazyLock;

/// A file test whose first pass changes it.
struct Input {
    file: String,
    pass: String,
    /// The pass with its options.
    pipeline: String,
    source: String,
}

static INPUTS: LazyLock<Vec<Input>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    let children = |folder: &Path| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let [passes, versions] =
        [r"(?m)^; passes: (([a-z-]+)(?:<[^>]*>)?)", r"(?m)^; llvm: (\d+)-(\d*)$"].map(|text| Regex::new(text).unwrap());
    let input = |path: std::path::PathBuf| {
        let source = std::fs::read_to_string(&path).unwrap();
        let (found, range) = (passes.captures(&source)?, versions.captures(&source)?);
        let (pipeline, pass) = (found[1].to_owned(), found[2].to_owned());
        let is_wanted = (range[1].parse().unwrap()..=range[2].parse().unwrap_or(99)).contains(&llvm_major())
            && declarations().any(|declared| declared.name == pass)
            && Ir::parse(&source).try_run(&pipeline).is_ok_and(|report| report.changed);
        is_wanted.then(|| Input {
            file: path.strip_prefix(&root).unwrap().display().to_string(),
            pass,
            pipeline,
            source,
        })
    };
    let paths: BTreeSet<_> = children(&root).flat_map(|folder| children(&folder)).collect();
    paths.into_iter().filter_map(input).collect()
});

#[test]
fn each_kind_that_llvm_has_is_judged() {
    let table = include_str!("../../../src/rewrite/claims/table.rs");
    let (attributes, metadata) = table.split_once("pub fn metadata").unwrap();
    let mut lacking = Vec::new();
    for (rows, names) in [(attributes, kinds::attribute_names()), (metadata, kinds::metadata_names())] {
        assert!(names.len() > 30, "LLVM's list has another form now: {names:?}");
        let code = rows.lines().filter(|line| !line.trim_start().starts_with("//"));
        let judged: Vec<&str> = code.filter_map(|line| line.split('"').nth(1)).flat_map(|row| row.split(' ')).collect();
        let new = names.into_iter().filter(|name| !judged.contains(&name.as_str()));
        lacking.extend(new.map(|name| format!("src/rewrite/claims/table.rs lacks `{name}`")));
    }
    let new = kinds::all().into_iter().filter_map(Result::err);
    lacking.extend(new.map(|name| format!("tests/suite/sweeps/claims/kinds.rs lacks `{name}`")));
    assert!(lacking.is_empty(), "{lacking:#?}");
}

#[test]
fn each_pass_that_edits_has_inputs() {
    let only_reads = |name: &str| name.starts_with("print") || name.starts_with("verify");
    for pass in declarations().filter(|pass| !only_reads(pass.name)) {
        assert!(INPUTS.iter().any(|input| input.pass == pass.name), "no file test starts with {}", pass.name);
    }
}

/// The space of a pointer or of a vector of them, from its text.
fn space_of(ty: &str) -> Option<u32> {
    let scalar = ty
        .strip_prefix('<')
        .and_then(|vector| vector.strip_suffix('>')?.rsplit_once(" x "))
        .map_or(ty, |parts| parts.1);
    let pointer = scalar.strip_suffix('*').or(scalar.strip_prefix("ptr").filter(|rest| !rest.contains(" (")))?;
    Some(pointer.strip_suffix(')').and_then(|rest| rest.rsplit_once("addrspace(")?.1.parse().ok()).unwrap_or(0))
}

fn needs_pointer(kind: &Kind, site: &Site) -> bool {
    matches!(kind.sort, Sort::OfPointer | Sort::OfNull) && (site.place != Place::Whole || kind.form != Form::Attribute)
}

/// Puts a claim on all that can have it. A function and its direct calls get an attribute together.
fn spread(ir: &Ir, kind: &Kind, claim: Claim, sites: &[Site]) {
    let mut units = BTreeMap::<_, Vec<&Site>>::new();
    // The verifier itself crashes on these, in some versions.
    let is_checked = |site: &Site| match kind.name.as_str() {
        "jumptable" | "preallocated" => !(site.is_instruction && site.place == Place::Whole),
        "inalloca" => !site.is_variadic,
        _ => true,
    };
    let is_candidate = |site: &Site| {
        claim.fits(site) && is_checked(site) && (!needs_pointer(kind, site) || space_of(&site.ty).is_some())
    };
    let is_in_place = |site: &Site| kind.sort != Sort::Order || site.place == Place::Whole;
    for (position, site) in sites.iter().enumerate().filter(|(_, site)| is_candidate(site) && is_in_place(site)) {
        let partner = site.function.as_ref().filter(|_| kind.sort == Sort::Passing);
        units.entry(partner.map(|function| (function, site.place)).ok_or(position)).or_default().push(site);
    }
    let mut classes = BTreeMap::<&str, Vec<Vec<&Site>>>::new();
    for unit in units.into_values().filter(|unit| !unit.iter().any(|site| claim.has_kin_on(site))) {
        classes.entry(&unit[0].class).or_default().push(unit);
    }
    let try_on = |sites: &[&Site]| {
        sites.iter().for_each(|site| claim.put_on(site));
        let stays = is_valid(ir);
        sites.iter().filter(|_| !stays).for_each(|site| claim.take_off(site));
        stays
    };
    for units in classes.into_values() {
        if units.len() == 1 || !try_on(&units.concat()) {
            units.iter().for_each(|unit| _ = try_on(unit));
        }
    }
}

/// Whether it is a pass's job to choose these anew.
fn may_replace(input: &Input, kind: &Kind, before: &Site, after: &Site) -> bool {
    let generic_is_zero = input.pipeline.contains("generic=0");
    match input.pass.as_str() {
        "retarget" => kind.sort == Sort::Passing || kind.name.starts_with("ssp"),
        "lower-generic-pointers" => {
            // A generic pointer into the stack may end up with the type that it had.
            let was_generic = generic_is_zero && space_of(&before.ty) == Some(0);
            ["byref", "byval", "nest", "sret"].contains(&kind.name.as_str()) && (before.ty != after.ty || was_generic)
        }
        "unpack-params" => kind.sort == Sort::Passing && before.ty != after.ty,
        _ => false,
    }
}

/// What is wrong with a site that had the claim before the pass.
fn judge_change(input: &Input, kind: &Kind, before: &Site, after: &Site, stays: bool) -> Option<&'static str> {
    let is_all_ones = |ty: &str| input.source.contains("triple = \"amdgcn") && matches!(space_of(ty), Some(3 | 5));
    // These give spaces other numbers, and leave each address as it is.
    let renumbers = input.pass.starts_with("remove-") || input.pass.starts_with("remap-");
    let is_integer_now =
        |(old, new): (&String, &String)| space_of(old).is_some() && new.starts_with('i') && space_of(new).is_none();
    // `retarget` may pass a struct in integers, and then reads no memory of the caller's for it.
    let hides_pointer = input.pass != "retarget" && before.parameters.iter().zip(&after.parameters).any(is_integer_now);
    match kind.sort {
        Sort::Order | Sort::Restriction | Sort::Passing if !stays && !may_replace(input, kind, before, after) => {
            Some("is lost")
        }
        Sort::OfNull if stays && !renumbers && is_all_ones(&before.ty) != is_all_ones(&after.ty) => {
            Some("stays, though null has changed")
        }
        Sort::OfPositions if stays && before.parameters.len() != after.parameters.len() => {
            Some("stays on another list")
        }
        Sort::OfMemory if stays && hides_pointer => Some("stays, though a pointer argument is an integer now"),
        _ => None,
    }
}

fn disagreements(claim: Claim, sites: &[Site]) -> BTreeSet<&String> {
    let mut seen = BTreeMap::new();
    for site in sites.iter().filter(|site| site.place != Place::Whole && !site.is_instruction) {
        seen.insert((&site.function, site.place), claim.is_on(site));
    }
    let differs =
        |site: &&Site| seen.get(&(&site.function, site.place)).is_some_and(|&is_on| is_on != claim.is_on(site));
    sites.iter().filter(differs).filter_map(|site| site.function.as_ref()).collect()
}

/// `kinds` have one form. Also gives the number of sites that each was put on.
fn try_kinds(input: &Input, kinds: &[Kind]) -> (Vec<String>, Vec<usize>) {
    let ir = Ir::parse(&input.source);
    let (before, claims): (_, Vec<_>) =
        (sites(&ir, kinds[0].form), kinds.iter().map(|kind| Claim::new(&ir, kind)).collect());
    kinds.iter().zip(&claims).for_each(|(kind, &claim)| spread(&ir, kind, claim, &before));
    let holders: Vec<Vec<&Site>> =
        claims.iter().map(|claim| before.iter().filter(|site| claim.is_on(site)).collect()).collect();
    let counts: Vec<usize> = holders.iter().map(Vec::len).collect();
    if counts.iter().all(|&count| count == 0) {
        return (Vec::new(), counts);
    }
    let disagreed: Vec<_> = claims.iter().map(|&claim| disagreements(claim, &before)).collect();
    if let Err(error) = ir.try_run(&input.pipeline) {
        // The sample may have replaced metadata that proved something.
        let replaces_proof = kinds.iter().any(|kind| input.source.contains(&format!("!{} !", kind.name)));
        let may_refuse = replaces_proof || matches!(kinds[0].sort, Sort::Passing | Sort::Binding | Sort::Restriction);
        return ((!may_refuse).then(|| format!("is refused: {error}")).into_iter().collect(), counts);
    }

    let (after, mut problems) = (sites(&ir, kinds[0].form), Vec::new());
    let by_name: BTreeMap<_, _> = after.iter().filter_map(|site| Some((site.name.as_ref()?, site))).collect();
    for (((kind, &claim), holders), disagreed) in kinds.iter().zip(&claims).zip(holders).zip(disagreed) {
        let mut report = |problem: &str, at: &str| problems.push(format!("`{}` {problem}: {at}", kind.name));
        for (old, new) in holders.into_iter().filter_map(|old| Some((old, *by_name.get(old.name.as_ref()?)?))) {
            if let Some(problem) = judge_change(input, kind, old, new, claim.is_on(new)) {
                report(problem, new.name.as_ref().unwrap());
            }
        }
        for site in
            after.iter().filter(|site| needs_pointer(kind, site) && claim.is_on(site) && space_of(&site.ty).is_none())
        {
            report("stands on what is no pointer", &format!("{:?} {}", site.name, site.ty));
        }
        if kind.sort == Sort::Passing && disagreed.is_empty() {
            disagreements(claim, &after).into_iter().for_each(|name| report("differs between function and call", name));
        }
    }
    (problems, counts)
}

#[test]
fn claims_of_every_kind_go_or_stay_as_they_must() {
    let mut kinds: Vec<Kind> = kinds::all().into_iter().flatten().collect();
    kinds.sort_by_key(|kind| (kind.form as u8, kind.sort as u8));
    // Those that hardly affect each other share a run.
    let shares_run = |first: &Kind, next: &Kind| {
        let is_quiet = first.sort == Sort::Order || (first.sort == Sort::Other && first.form != Form::Attribute);
        is_quiet && (first.form, first.sort) == (next.form, next.sort)
    };
    let groups: Vec<&[Kind]> = kinds.chunk_by(shares_run).collect();
    let cases =
        part_of(INPUTS.iter().flat_map(|input| groups.iter().map(move |&group| (input, group))).collect(), 1000);

    let (mut problems, mut placed) = (Vec::new(), BTreeMap::<String, usize>::new());
    let mut random = fastrand::Rng::with_seed(0);
    for &(input, group) in &cases {
        // Of two that exclude each other, the first is placed.
        let mut group = group.to_vec();
        random.shuffle(&mut group);
        let names = group.iter().map(|kind| kind.name.as_str()).collect::<Vec<_>>().join(" ");
        // With `--nocapture`, this names the case in which LLVM crashes.
        println!("{} with {names}", input.file);
        let outcome = catch_unwind(AssertUnwindSafe(|| try_kinds(input, &group)));
        let (found, counts) = outcome.unwrap_or((vec!["makes the pass fail".into()], Vec::new()));
        problems.extend(found.into_iter().map(|problem| match problem.starts_with('`') {
            true => format!("{}: {problem}", input.file),
            false => format!("{}: `{names}` {problem}", input.file),
        }));
        for (kind, count) in group.iter().zip(counts) {
            *placed.entry(format!("{:?} {}", kind.form, kind.name)).or_default() += count;
        }
    }
    let nowhere: Vec<_> = placed.iter().filter(|(_, count)| **count == 0).map(|(name, _)| name).collect();
    let total: usize = placed.values().sum();
    println!(
        "{} kinds, {} inputs, {} runs, {total} claims; none of {nowhere:?}",
        kinds.len(),
        INPUTS.len(),
        cases.len()
    );
    assert!(problems.is_empty(), "{}", problems.join("\n"));
    assert!(nowhere.len() < kinds.len() / 5);
}

/// A claim that came through the pass, and that LLVM cannot prove again of the result, may have turned false.
#[test]
fn inferred_claims_that_stay_can_be_inferred_again() {
    let (mut problems, mut compared) = (Vec::new(), 0);
    for input in part_of(INPUTS.iter().collect(), 150) {
        let (plain, claimed) = (Ir::parse(&input.source), Ir::parse(&input.source));
        inference::run(&claimed);
        for ir in [&plain, &claimed] {
            ir.run(&input.pipeline);
        }
        if inference::is_blind_to(&plain.text(), &input.source) {
            continue;
        }
        let [provable, held] = [&plain, &claimed].map(inference::run);
        for (name, facts) in held.iter().filter(|(name, _)| provable.contains_key(*name)) {
            compared += facts.len();
            problems.extend(
                inference::unproven(facts, &provable[name]).map(|fact| format!("{}: {name}: {fact}", input.file)),
            );
        }
    }
    println!("compared {compared} facts");
    assert!(problems.is_empty() && compared > 100, "{}", problems.join("\n"));
}
