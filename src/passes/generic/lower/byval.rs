//! An integer cannot be `byval`, so each caller makes the copy itself, and passes a plain pointer.

use super::homes::{Homes, refusal};
use crate::Error;
use crate::analysis::{STACK_SLOTS, intrinsic_calls};
use crate::llvm::{AttributeList, Attributes, Builder, Call, Function, Place, Type, Value};
use crate::rewrite::claims::{Change, revise};
use crate::targets::Generic;

/// A declaration keeps its `byval` unless it `is_lowered` too. Says whether anything changed.
pub fn pass_copies_by_address(generic: Generic, homes: Homes, is_lowered: bool) -> Result<bool, Error> {
    let (module, mut changed) = (generic.target.module(), false);
    let stays = |function: Function| function.is_declaration() && (!is_lowered || generic.target.provides(function));
    // A trampoline puts its value where only a `nest` parameter finds it. Other callers change with the function.
    let has_trampolines = !intrinsic_calls(module, |name| name == "llvm.init.trampoline").is_empty();
    let of_pointers = || STACK_SLOTS.into_iter().chain(has_trampolines.then_some("nest"));
    for function in module.functions().filter(|&function| !stays(function)) {
        for (index, parameter) in function.arguments().enumerate() {
            let name = of_pointers().find(|name| function.attributes().parameter_has(index, name));
            if let Some(name) = name.filter(|_| parameter.ty().space() == Some(generic.space)) {
                return Err(refusal(generic, parameter, &format!("a `{name}` parameter has to stay a pointer")));
            }
        }
    }
    for call in module.instructions().filter_map(|instruction| instruction.as_call()).collect::<Vec<_>>() {
        for (index, ty) in generic_copies(generic, call)? {
            let holders = [Some(call.attributes()), call.direct_callee().map(Function::attributes)];
            let stated =
                holders.iter().flatten().filter_map(|holder| holder.list()?.alignment(Place::parameter(index))).max();
            let size = module.size_of(ty).filter(|_| !call.is_musttail());
            let size =
                size.ok_or_else(|| refusal(generic, call.value(), "its `byval` argument cannot be copied here"))?;
            let alignment = stated.unwrap_or(1).max(module.alignment_of(ty));
            let (copy, slot, builder) = (
                call.function().builder_for_allocas().alloca(ty, homes.stack, alignment),
                call.slot(index as u32),
                Builder::before(*call),
            );
            builder.copy(copy, slot.get(), size, 1);
            slot.set(builder.cast(copy, slot.get().ty()));
            call.drop_tail();
            changed = true;
        }
        changed |= !call.direct_callee().is_some_and(stays) && drop_byval(generic, call.attributes(), call.arguments());
    }
    module
        .functions()
        .filter(|&function| !stays(function))
        .for_each(|function| changed |= drop_byval(generic, function.attributes(), function.arguments()));
    Ok(changed)
}

/// The position and the type of each `byval` argument that is a generic pointer.
fn generic_copies<'c>(generic: Generic<'_, 'c>, call: Call<'c>) -> Result<Vec<(usize, Type<'c>)>, Error> {
    let (holders, mut found) = ([Some(call.attributes()), call.direct_callee().map(Function::attributes)], Vec::new());
    for (index, _) in call.arguments().enumerate().filter(|(_, argument)| argument.ty().space() == Some(generic.space))
    {
        let having = |name| holders.iter().flatten().find(|holder| holder.parameter_has(index, name));
        if let Some(name) = STACK_SLOTS.iter().find(|name| having(name).is_some()) {
            return Err(refusal(
                generic,
                call.value(),
                &format!("its `{name}` argument has to stay a generic pointer"),
            ));
        }
        let types = having("byval").and_then(|holder| holder.list()).map_or(Vec::new(), AttributeList::type_attributes);
        found.extend(types.iter().find(|own| own.place == Place::parameter(index)).map(|own| (index, own.ty)));
    }
    Ok(found)
}

fn drop_byval<'c>(generic: Generic, attributes: Attributes<'c>, values: impl Iterator<Item = Value<'c>>) -> bool {
    let is_copy = |&(index, value): &(usize, Value)| {
        value.ty().space() == Some(generic.space) && attributes.parameter_has(index, "byval")
    };
    let copies: Vec<_> = values.enumerate().filter(is_copy).map(|(index, _)| index).collect();
    if copies.is_empty() {
        return false;
    }
    // Writing to its own copy did not count as writing to memory. `byval` itself does not outlast `COPY`.
    revise(attributes, |place| match place.parameter_index() {
        Some(index) => Change::COPY.only_if(copies.binary_search(&index).is_ok()),
        None => Change::SLOTS.only_if(place == Place::FUNCTION),
    });
    true
}
