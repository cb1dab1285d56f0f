//! OpenCL's builtins that take a generic pointer.

use super::view::View;
use crate::analysis::Source;
use crate::llvm::{Call, Opcode, Type};
use crate::target::mangling::MangledName;
use crate::target::{Dialect, Role};

pub enum Answer<'c> {
    /// The call gives its argument.
    Same,
    Null,
    Overload {
        name: Vec<u8>,
        signature: Type<'c>,
    },
}

const READABLE: [Role; 4] = [Role::Private, Role::Global, Role::Constant, Role::Local];

/// The memories for which OpenCL C has an overload, by the builtin's name and the parameter's position.
fn memories(name: &str, parameter: usize) -> &'static [Role] {
    const WRITABLE: &[Role] = &[Role::Private, Role::Global, Role::Local];
    match name {
        "fract" | "frexp" | "lgamma_r" | "modf" | "remquo" | "sincos" => WRITABLE,
        "wait_group_events" => &[Role::Private],
        _ if is_vector_access(name, "vload") => &READABLE,
        _ if is_vector_access(name, "vstore") => WRITABLE,
        _ if is_atomic(name) && name.contains("compare_exchange") && parameter == 1 => WRITABLE,
        _ if is_atomic(name) => &[Role::Global, Role::Local],
        _ => &[],
    }
}

/// Such as `vload4` or `vstorea_half2_rte`.
fn is_vector_access(name: &str, start: &str) -> bool {
    let Some(rest) = name.strip_prefix(start) else { return false };
    let after_half = rest.strip_prefix("a_half").or(rest.strip_prefix("_half"));
    let rest = after_half.unwrap_or(rest);
    let lanes =
        ["_rte", "_rtz", "_rtp", "_rtn"].iter().find_map(|rounding| rest.strip_suffix(rounding)).unwrap_or(rest);
    ["2", "3", "4", "8", "16"].contains(&lanes) || (lanes.is_empty() && after_half.is_some())
}

fn is_atomic(name: &str) -> bool {
    const OPERATIONS: &str = "init load store exchange compare_exchange_strong compare_exchange_weak fetch_add fetch_sub \
        fetch_or fetch_xor fetch_and fetch_min fetch_max flag_test_and_set flag_clear";
    let operation = name.strip_suffix("_explicit").unwrap_or(name).strip_prefix("atomic_");
    OPERATIONS.split(' ').any(|known| Some(known) == operation)
}

pub fn answer<'c>(view: View<'_, 'c>, call: Call<'c>) -> Option<Answer<'c>> {
    let callee = call.direct_callee().filter(|callee| callee.is_declaration() && !callee.value_type().is_variadic())?;
    if call.is_musttail() || call.opcode() != Opcode::Call {
        return None;
    }
    match &callee.name()[..] {
        b"__to_global" | b"__to_local" | b"__to_private" if call.argument_count() == 1 => conversion(view, call),
        name => overload(view, call, MangledName::parse(name, true)?),
    }
}

fn conversion<'c>(view: View<'_, 'c>, call: Call<'c>) -> Option<Answer<'c>> {
    let wanted = call.ty().space().filter(|&space| space != view.generic.space)?;
    match view.origin(call.operand(0)).filter(|_| !call.operand(0).ty().is_vector())?.source {
        Source::Nothing => Some(Answer::Null),
        Source::Space(space) if space == wanted => Some(Answer::Same),
        Source::Space(space) => view.generic.keeps_apart(space, wanted).then_some(Answer::Null),
        Source::Mixed => None,
    }
}

/// OpenCL has an overload for all of the pointers, or for none of them, in named spaces.
fn overload<'c>(view: View<'_, 'c>, call: Call<'c>, mut name: MangledName) -> Option<Answer<'c>> {
    let (target, mut types) = (view.generic.target, call.signature().subtypes().to_vec());
    for (index, argument) in call.arguments().enumerate() {
        let Some(origin) = view.origin(argument) else { continue };
        let space = Some(view.space_of(origin)).filter(|&space| space != view.generic.space)?;
        memories(&name.name, index).iter().find(|&&role| target.space_for(role) == Some(space))?;
        name.set_space(index, target.mangled_space(space, Dialect::CURRENT))?;
        types[1 + index] = view.new_type(argument);
    }
    let signature = Some(call.signature().with_subtypes(&types)).filter(|&new| new != call.signature())?;
    let holder = view.solution.facts.module.global_named(&name.text());
    let is_free = holder.is_none_or(|holder| {
        holder.as_function().is_some_and(|holder| holder.value_type() == signature && holder.is_declaration())
    });
    (is_free && name.parameter_count() == types.len() - 1).then(|| Answer::Overload { name: name.text(), signature })
}
