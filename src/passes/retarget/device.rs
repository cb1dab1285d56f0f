//! What a device's back end would reject, or would silently leave out.

use super::route::{Route, refusal};
use crate::Error;
use crate::analysis::behind_casts;
use crate::llvm::{Function, Global, Module, Type, Value, ValueKind};
use crate::rewrite::{Survey, link_lists};
use crate::targets::Role;
use rustc_hash::FxHashSet;

pub fn check<'c>(
    module: &Module<'c>,
    route: &Route,
    survey: &Survey<'c>,
    kernels: &FxHashSet<Function<'c>>,
) -> Result<(), Error> {
    if !route.leaves_architecture {
        return Ok(());
    }
    let lacked = |ty: Type| ty.scalar().wide_float().filter(|&kind| !route.new.has_wide_float(kind));
    if survey.types.iter().any(|&ty| lacked(ty).is_some()) {
        for user in module.instructions().map(|instruction| instruction.value()) {
            if let Some(kind) = user.operands().chain([user]).find_map(|value| lacked(value.ty())) {
                let reason = format!("has the type {}, which the new target lacks. Use `double`", kind.name());
                return Err(refusal(module, user, &reason));
            }
        }
    }
    let is_dropped = |variable: &Global| !has_meaningless_zeros(route, *variable);
    if let Some(variable) =
        initialized_locals(module, route).find(is_dropped).filter(|_| route.new.has_back_end_for_device())
    {
        let reason = "is in local memory, which has no initial value there. Store that in the kernel";
        return Err(refusal(module, variable.value(), reason));
    }
    for function in link_lists::structors(module).into_iter().map(behind_casts) {
        let is_kernel = function.as_function().is_some_and(|function| kernels.contains(&function));
        if route.new.has_back_end_for_device() && (is_kernel || !route.new.loads_shared_objects()) {
            let reason = "is a constructor or a destructor, which the new target's runtime would not run. Take it off its \
                list, and launch it as a kernel";
            return Err(refusal(module, function, reason));
        }
    }
    Ok(())
}

fn initialized_locals<'a, 'c>(module: &Module<'c>, route: &'a Route) -> impl Iterator<Item = Global<'c>> + 'a
where
    'c: 'a,
{
    let is_local =
        |variable: &Global| variable.ty().space().and_then(|space| route.old.language_role(space)) == Some(Role::Local);
    let is_defined = |content: Value| !matches!(content.kind(), ValueKind::Undef | ValueKind::Poison);
    module.variables().filter(is_local).filter(move |variable| variable.initializer().is_some_and(is_defined))
}

fn has_meaningless_zeros(route: &Route, variable: Global) -> bool {
    route.old.ignores_zeros_in_local_memory() && variable.initializer() == Some(variable.value_type().null())
}

/// Call it while the module has its old types.
pub fn drop_meaningless_zeros(module: &Module, route: &Route) {
    let is_wanted = |variable: &Global| {
        route.leaves_architecture && !route.new.is_flat() && has_meaningless_zeros(route, *variable)
    };
    initialized_locals(module, route)
        .filter(is_wanted)
        .for_each(|variable| variable.slot(0).set(variable.value_type().undef()));
}

/// SPIR-V has no such mark, so its translator cannot say which functions lead to a barrier. clang marks them all.
pub fn mark_convergent(module: &Module, route: &Route) {
    if route.leaves_architecture
        && route.new.has_back_end_for_device()
        && module.metadata_named("spirv.Source").is_some()
    {
        module
            .functions()
            .filter(|function| !function.is_reserved())
            .for_each(|function| function.add_attribute("convergent"));
    }
}
