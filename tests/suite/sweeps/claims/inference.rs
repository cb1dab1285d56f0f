//! What LLVM infers of functions and their parameters, as facts that can be compared.

use crate::host::{Ir, llvm_major};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

const STAYS_HERE: &str = "escapes at most as the result";

/// Whether a pass has added something that inference cannot see through, though no pointer escapes by it.
pub fn is_blind_to(result: &str, source: &str) -> bool {
    // Before `captures`, to compare a pointer mostly counted as capturing it.
    (llvm_major() < 21 && result.contains("icmp"))
        || ["ptrtoint", "inttoptr", "freeze"]
            .iter()
            .any(|word| result.matches(word).count() > source.matches(word).count())
}

/// Infers attributes, and gives the facts of each function that inference reaches.
pub fn run(ir: &Ir) -> BTreeMap<String, BTreeSet<String>> {
    static HEAD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^define (.*?)(@[^(]+)\((.*)\)[^()]*? (#\d+)").unwrap());
    // The second round builds on the first.
    ir.run("cgscc(function-attrs),cgscc(function-attrs)");
    let text = ir.text();
    let groups: BTreeMap<&str, &str> =
        text.lines().filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = ")).collect();
    let mut all = BTreeMap::new();
    for head in HEAD.captures_iter(&text) {
        let is_dead = head[1].contains("internal") && text.matches(&head[2]).count() == 1;
        // Inference leaves alone what another module may bring its own body for.
        if !is_dead && !head[1].contains("linkonce") {
            all.insert(head[2].to_owned(), of_parameters(&head[3]).chain(of_memory(groups[&head[4]], &text)).collect());
        }
    }
    all
}

/// Leaves out the accesses through a pointer that is stored, for which inference expects anything.
pub fn unproven<'a>(held: &'a BTreeSet<String>, provable: &'a BTreeSet<String>) -> impl Iterator<Item = &'a String> {
    let is_followed = |name: &str| provable.contains(&format!("{name} {STAYS_HERE}"));
    held.difference(provable).filter(move |fact| fact.split_once(" is not ").is_none_or(|(name, _)| is_followed(name)))
}

fn of_parameters(list: &str) -> impl Iterator<Item = String> {
    static PARAMETER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(.*?) (%[\w.]+)(?:, |$)").unwrap());
    PARAMETER.captures_iter(list).flat_map(|found| {
        let has = |word| found[1].split(' ').any(|own| own == word);
        let captures = found[1].split_once("captures(").and_then(|(_, rest)| rest.split(')').next());
        let captures = captures.unwrap_or(if has("nocapture") { "" } else { "provenance" });
        let facts = [
            (!captures.contains("provenance"), "does not escape"),
            (!captures.split("ret:").next().unwrap().contains("provenance"), STAYS_HERE),
            (has("readnone") || has("readonly"), "is not written through"),
            (has("readnone") || has("writeonly"), "is not read through"),
        ];
        facts.into_iter().filter(|fact| fact.0).map(|fact| format!("{} {}", &found[2], fact.1)).collect::<Vec<_>>()
    })
}

/// LLVM 15 has no `memory`. Inference takes a `memcpy` to both read and write through each of its pointers.
fn of_memory(attributes: &str, module: &str) -> Vec<String> {
    let effects = attributes.split_once(" memory(").and_then(|(_, rest)| rest.split(')').next());
    let Some(effects) = effects.filter(|_| !module.contains("@llvm.memcpy")) else { return Vec::new() };
    let usual = effects.split(", ").find(|part| !part.contains(':')).unwrap_or("none");
    let of_arguments = effects.split(", ").find_map(|part| part.strip_prefix("argmem: ")).unwrap_or(usual);
    let absent = |(memory, allowed): (&'static str, &str)| {
        ["read", "write"]
            .map(|access| (!allowed.contains(access)).then(|| format!("does not {access} {memory} memory")))
    };
    [("argument", of_arguments), ("other", usual)].into_iter().flat_map(absent).flatten().collect()
}
