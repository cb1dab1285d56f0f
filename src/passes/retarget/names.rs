//! Gives builtins and other overloads the names that clang gives them on the new target.

use super::refusal;
use super::route::Route;
use crate::Error;
use crate::llvm::Module;
use crate::passes::mangled_names::{Renaming, mangled_functions};
use crate::retype::TypeMap;
use crate::target::mangling::{MangledName, space_number};
use crate::target::{Role, Target};

const WAY_OUT: &str = "Define it in the module, or keep the old names with the option `keep-names`";

/// `has_handles` says whether images and the like have types of their own in this module.
pub fn plan<'c>(
    module: &Module<'c>,
    route: &Route,
    has_handles: bool,
    types: &mut TypeMap<'_, 'c>,
) -> Result<Renaming<'c>, Error> {
    let (old, new, is_opencl) = (route.old, route.new, route.dialect.is_opencl);
    let size_bits = |target: Target| target.space_for(Role::Generic).map(|space| target.pointer_layout(space).bits);
    let has_pointers_for_handles = !has_handles
        && route.leaves_architecture
        && !new.is_flat()
        && !(old.has_own_handles() && new.has_own_handles());
    for builtin in
        mangled_functions(module).filter(|function| is_opencl && function.is_declaration() && function.is_used())
    {
        if size_bits(old) != size_bits(new) {
            return Err(refusal(
                module,
                builtin.value(),
                &format!("is declared for another width of `size_t`. {WAY_OUT}"),
            ));
        }
        if has_pointers_for_handles && MangledName::parse(&builtin.name(), true).is_some_and(|name| name.has_handles())
        {
            let reason = "takes an image, a sampler or an event as a plain pointer, which differs on the new target";
            return Err(refusal(module, builtin.value(), &format!("{reason}. {WAY_OUT}")));
        }
    }

    let dialect = route.dialect;
    let respell = &mut |spelling: &str| {
        // In C++ a pointer without a qualifier has none on any target.
        let space = if spelling.is_empty() && is_opencl && !old.is_flat() { Some(0) } else { space_number(spelling) };
        let by_role = || new.mangled_role(old.language_role(space?)?, dialect);
        by_role()
            .or_else(|| Some(new.mangled_space(route.new_space(space?)?, dialect)))
            .unwrap_or_else(|| spelling.into())
    };
    Renaming::plan(module, is_opencl, respell, types, "Keep the old names with the option `keep-names`")
}
