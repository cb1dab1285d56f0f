//! Says what a pipeline did: in sentences for a person, and as JSON for a host.

use llvm_addrspaces::{Block, GenericPointer, Kernel, Parameter, ParameterSource, Report};
use serde_json::{Value, json};

pub fn statistics(report: &Report) -> String {
    let mapped = report.mapped_spaces.iter().map(|(from, to)| format!("mapped address space {from} to {to}\n"));
    let none = report.mapped_spaces.is_empty().then(|| "mapped no address space\n".into());
    let casts = if report.casts_removed == 1 { "cast" } else { "casts" };
    let removed = format!("removed {} {casts}\n", report.casts_removed);
    let copies = Some(report.functions_copied).filter(|&count| count > 0);
    let copies =
        copies.map(|count| format!("made {count} {} of functions\n", if count == 1 { "copy" } else { "copies" }));
    let generic = report.generic_pointers.iter().map(|pointer| format!("stays generic: {pointer}\n"));
    let merges = report.derived_merges.iter().map(|merge| format!("stays merged: {merge}\n"));
    let unmatched = report.unmatched_filters.iter().map(|filter| format!("matches nothing: {filter}\n"));
    mapped
        .chain(none)
        .chain([removed])
        .chain(copies)
        .chain(generic)
        .chain(merges)
        .chain(unmatched)
        .chain(report.blocks.iter().map(describe_block))
        .collect()
}

fn describe_block(block: &Block) -> String {
    let head = format!("block in space {}: {} bytes, aligned to {}\n", block.space, block.size, block.alignment);
    let variables = block.variables.iter().map(|(name, offset)| format!("  holds {name} at {offset}\n"));
    let kernels = block.kernels.iter().map(|(name, parameter)| match parameter {
        Some(position) => format!("  goes to {name} as parameter {position}\n"),
        None => format!("  goes to {name} through the hook\n"),
    });
    let initializer = block.initializer.iter().map(|name| format!("  is initialized by {name}\n"));
    [head].into_iter().chain(variables).chain(kernels).chain(initializer).collect()
}

pub fn as_json(report: &Report) -> String {
    let whole = json!({
        "changed": report.changed,
        "mapped_spaces": Value::from_iter(report.mapped_spaces.iter().map(|(from, to)| json!({"from": from, "to": to}))),
        "casts_removed": report.casts_removed,
        "functions_copied": report.functions_copied,
        "generic_pointers": Value::from_iter(report.generic_pointers.iter().map(pointer_as_json)),
        "derived_merges": Value::from_iter(report.derived_merges.iter().map(pointer_as_json)),
        "unmatched_filters": report.unmatched_filters,
        "kernels": Value::from_iter(report.kernels.iter().map(kernel_as_json)),
        "blocks": Value::from_iter(report.blocks.iter().map(block_as_json)),
    });
    format!("{whole:#}\n")
}

fn pointer_as_json(pointer: &GenericPointer) -> Value {
    json!({"function": pointer.function, "value": pointer.value, "reason": pointer.reason, "location": pointer.location})
}

fn kernel_as_json(kernel: &Kernel) -> Value {
    let parameters = Value::from_iter(kernel.parameters.iter().map(parameter_as_json));
    json!({"name": kernel.name, "group_size": kernel.group_size, "parameters": parameters})
}

fn parameter_as_json(parameter: &Parameter) -> Value {
    let mut entry = match parameter.source {
        ParameterSource::Original(index) => json!({"kind": "original", "index": index}),
        ParameterSource::Block(block) => json!({"kind": "block", "block": block}),
    };
    if let Some(offset) = &parameter.local_offset {
        (entry["kind"], entry["alignment"]) = ("local_offset".into(), offset.alignment.into());
        offset.after_block.into_iter().for_each(|block| entry["after_block"] = block.into());
    }
    entry
}

fn block_as_json(block: &Block) -> Value {
    let variables = block.variables.iter().map(|(name, offset)| json!({"name": name, "offset": offset}));
    let kernels = block.kernels.iter().map(|(name, parameter)| json!({"name": name, "parameter": parameter}));
    json!({
        "role": block.role,
        "space": block.space,
        "size": block.size,
        "alignment": block.alignment,
        "variables": Value::from_iter(variables),
        "kernels": Value::from_iter(kernels),
        "initializer": block.initializer,
    })
}
