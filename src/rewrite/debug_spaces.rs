//! Renumbers the address spaces in debug info: `dwarfAddressSpace` on pointers' types, and `DW_OP_xderef` in expressions.
//!
//! A node that leads to a changed one is built again. That ends at distinct nodes, which belong to the module and change
//! in place, so no location has to be touched.

use crate::graph::post_order;
use crate::llvm::{Attachments, Batch, Function, Metadata, MetadataKind, Module, RecordEntry, Shared, Use, Wanted};
use rustc_hash::FxHashMap;

/// `DW_OP_constu N, DW_OP_swap, DW_OP_xderef` says that an address is in space N.
const CONSTU: u64 = 0x10;
const SWAP: u64 = 0x16;
const XDEREF: u64 = 0x18;

/// Gives the new number, or `None` to name no space.
type Renumber<'a> = &'a dyn Fn(u32) -> Option<u32>;

/// Where code holds debug info.
#[derive(Default)]
struct Holders<'c> {
    roots: Vec<Metadata<'c>>,
    operands: Vec<(Use<'c>, Metadata<'c>)>,
    records: Vec<RecordEntry<'c>>,
}

/// `of_pointee` is for where a pointer leads, and `of_variable` for where a variable lies.
pub fn renumber_debug_spaces<'c>(module: &Module<'c>, of_pointee: Renumber, of_variable: Renumber) {
    let Some(units) = module.metadata_named("llvm.dbg.cu") else { return };
    let Holders { mut roots, operands, records } = holders(module);
    roots.extend(units.nodes());
    roots.extend(module.globals().flat_map(|global| global.attachments()).map(|attachment| attachment.node));
    roots.retain(|root| root.kind() == MetadataKind::DebugInfo);
    let new_nodes = rebuild(roots, |node| match node.debug_space() {
        Some(old) => {
            Some(of_pointee(old)).filter(|&new| new != Some(old)).map(|new| node.with_debug_space(module, new))
        }
        None => renumbered(node.expression_words(), of_variable).map(|words| module.context().debug_expression(&words)),
    });

    let changed = |old: Metadata<'c>| new_nodes.get(&old).copied().filter(|&new| new != old);
    for (slot, new) in operands.into_iter().filter_map(|(slot, old)| Some((slot, changed(old)?))) {
        slot.set(module.context().metadata_operand(new));
    }
    for (entry, new) in records.into_iter().filter_map(|entry| Some((entry, changed(entry.content.get(module))?))) {
        entry.record.get(module).set_field(entry.field(), new);
    }
    for global in module.globals() {
        let mut attachments = global.attachments();
        if attachments.iter_mut().filter_map(|held| changed(held.node).map(|new| held.node = new)).count() > 0 {
            global.set_attachments(&attachments);
        }
    }
}

fn holders<'c>(module: &Module<'c>) -> Holders<'c> {
    let (mut found, functions): (_, Vec<_>) = (Holders::default(), module.functions().map(Shared::new).collect());
    Batch::of_bodies(&functions, Wanted::all_types(Attachments::All), |batch| {
        // A location is no more than a way to its scopes, and neighbours share those.
        let scopes = batch.locations().iter().flat_map(|location| location.get(module).operands());
        scopes.for_each(|scope| found.roots.extend(Some(scope).filter(|scope| found.roots.last() != Some(scope))));
        found.operands.extend(batch.holdings().metadata_operands.iter().map(|field| field.get(module)));
        found.records.extend_from_slice(batch.holdings().records);
    });
    found.records.extend(module.functions().flat_map(Function::record_expressions));
    found.roots.extend(found.operands.iter().map(|&(_, node)| node));
    found.roots.extend(found.records.iter().map(|entry| entry.content.get(module)));
    found
}

/// Gives `None` if the expression stays as it is.
fn renumbered(old: &[u64], renumber: Renumber) -> Option<Vec<u64>> {
    let start = old.windows(4).position(|words| matches!(words, [CONSTU, _, SWAP, XDEREF]))?;
    let number = u32::try_from(old[start + 1]).ok().and_then(renumber);
    let middle = number.map_or(Vec::new(), |number| vec![CONSTU, number.into(), SWAP, XDEREF]);
    Some([&old[..start], &middle, &old[start + 4..]].concat()).filter(|new| new != old)
}

/// The new version of each shared node under `roots`. `change` gives that of one node, with its old operands.
fn rebuild<'c>(
    roots: Vec<Metadata<'c>>,
    change: impl Fn(Metadata<'c>) -> Option<Metadata<'c>>,
) -> FxHashMap<Metadata<'c>, Metadata<'c>> {
    let stays = |node: Metadata| node.is_distinct() && node.debug_space().is_none();
    let children = |node: Metadata<'c>| node.operands().filter(|operand| operand.kind().is_node());
    let (mut owned, shared): (Vec<_>, Vec<_>) = post_order(roots, children).into_iter().partition(|&node| stays(node));

    let mut new_nodes = FxHashMap::default();
    for old in post_order(shared, |node| children(node).filter(|&child| !stays(child))) {
        if new_nodes.contains_key(&old) {
            continue;
        }
        let (node, mut changes) = (change(old).unwrap_or(old), Vec::new());
        for (position, operand) in places(node).filter(|&(_, operand)| operand.kind().is_node() && !stays(operand)) {
            // An operand that is not ready closes a cycle, which only a distinct node can do.
            let new = *new_nodes.entry(operand).or_insert_with(|| {
                owned.push(change(operand).unwrap_or(operand).distinct_copy());
                owned[owned.len() - 1]
            });
            changes.extend((new != operand).then_some((position, new)));
        }
        new_nodes.entry(old).or_insert(if changes.is_empty() { node } else { node.with_operands(&changes) });
    }
    for node in owned {
        let changes = places(node)
            .filter_map(|(position, old)| Some((position, *new_nodes.get(&old).filter(|&&new| new != old)?)));
        changes.collect::<Vec<_>>().into_iter().for_each(|(position, new)| node.set_operand(position, new));
    }
    new_nodes
}

fn places(node: Metadata<'_>) -> impl Iterator<Item = (usize, Metadata<'_>)> {
    node.operand_places().iter().enumerate().filter_map(|(position, &operand)| Some((position, operand?)))
}
