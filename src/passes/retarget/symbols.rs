//! Gives symbols the names, the visibility and the comdats that the new target's assembler and linker take.

use super::route::{Route, refusal};
use crate::Error;
use crate::llvm::{Function, Global, Module, ValueKind, Visibility};
use rustc_hash::FxHashSet;

/// `ptxas` has its own use for these.
const PTX_WORDS: [&[u8]; 6] = [b"_", b"$", b"A7", b"WARP_SZ", b"function_name", b"inlined_at"];

fn is_ptx_letter(letter: &u8) -> bool {
    letter.is_ascii_alphanumeric() || b"_$".contains(letter)
}

fn needs_prefix(name: &[u8]) -> bool {
    PTX_WORDS.contains(&name) || name.first().is_some_and(u8::is_ascii_digit)
}

/// Every module that has this name gets the same new one.
fn ptx_name(name: &[u8]) -> Vec<u8> {
    let spelled = name.iter().flat_map(|letter| match letter {
        _ if is_ptx_letter(letter) => vec![*letter],
        b'.' => b"_$_".into(),
        _ => format!("${letter:02X}").into(),
    });
    (*b"_$").into_iter().filter(|_| needs_prefix(name)).chain(spelled).collect()
}

/// The back end mends the letters of a local name, though not where debug info spells it.
fn lacks_ptx_name(route: &Route, symbol: Global) -> bool {
    let is_mended = || symbol.is_local() && (symbol.kind() != ValueKind::Variable || symbol.attachments().is_empty());
    let is_bad = |name: Vec<u8>| needs_prefix(&name) || !(name.iter().all(is_ptx_letter) || is_mended());
    route.leaves_architecture && route.new.writes_ptx() && !symbol.is_reserved() && is_bad(symbol.name())
}

pub fn check<'c>(module: &Module<'c>, route: &Route, kernels: &FxHashSet<Function<'c>>) -> Result<(), Error> {
    let is_kernel = |symbol: Global<'c>| symbol.as_function().is_some_and(|function| kernels.contains(&function));
    for symbol in module.globals() {
        let reason = if is_kernel(symbol) && lacks_ptx_name(route, symbol) {
            "is a kernel whose name PTX cannot spell. Rename it"
        } else if route.new.system() != "windows" && route.old.system() == "windows" && symbol.has_comdat_of_coff() {
            "is in a kind of comdat that only Windows has. Make that `any`"
        } else {
            continue;
        };
        return Err(refusal(module, symbol.value(), reason));
    }
    Ok(())
}

pub fn restate<'c>(module: &Module<'c>, route: &Route, kernels: &FxHashSet<Function<'c>>, keep_names: bool) {
    let has_comdats = route.new.has_comdats();
    for symbol in module.globals() {
        if !has_comdats {
            symbol.share_comdat(None);
        }
        if !keep_names && lacks_ptx_name(route, symbol) {
            symbol.set_name(&ptx_name(&symbol.name()));
        }
        if !route.leaves_architecture {
            continue;
        }
        // A shared object cannot reach a symbol by its distance if another object may replace that.
        let is_kernel = symbol.as_function().is_some_and(|function| kernels.contains(&function));
        let is_for_host = is_kernel || symbol.as_function().is_none();
        if !route.new.has_visibility() {
            symbol.set_visibility(Visibility::Default);
        } else if symbol.is_hidden() && !route.old.has_visibility() && (is_kernel || symbol.is_externally_initialized())
        {
            // HIP's SPIR-V hides even what a host looks up.
            symbol.set_visibility(Visibility::Protected);
        } else if symbol.is_replaceable_but_taken_for_local() && route.new.loads_shared_objects() {
            symbol.set_visibility(if is_for_host { Visibility::Protected } else { Visibility::Hidden });
        } else if symbol.is_replaceable_but_taken_for_local() && route.new.is_flat() && !route.old.is_flat() {
            symbol.drop_dso_local();
        }
    }
}
