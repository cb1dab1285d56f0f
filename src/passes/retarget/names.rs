//! Gives builtins and other overloads the names that clang gives them on the new target.

use super::route::{Route, refusal};
use crate::Error;
use crate::llvm::{Function, Global, Module, Type};
use crate::rewrite::TypeMap;
use crate::rewrite::{Renaming, mangled_functions};
use crate::targets::mangling::{MangledName, space_number};
use crate::targets::{Role, Target, has_overloads_for_spaces};
use rustc_hash::FxHashSet;

const WAY_OUT: &str = "Define it in the module, or keep the declarations as they are with the option `keep-names`";

/// `has_handles` says whether images and the like have types of their own in this module.
pub fn plan<'c>(
    module: &Module<'c>,
    route: &Route,
    kernels: &FxHashSet<Function<'c>>,
    has_handles: bool,
    types: &mut TypeMap<'_, 'c>,
) -> Result<Renaming<'c>, Error> {
    let (old, new, is_opencl) = (route.old, route.new, route.dialect.is_opencl);
    let size_bits = |target: Target| target.space_for(Role::Generic).map(|space| target.pointer_layout(space).bits);
    let keeps_its_handles = !route.leaves_architecture
        || new.is_flat()
        || (old.has_own_handles() && (new.has_own_handles() || new.has_back_end_for_device()));
    let has_pointers_for_handles = !(has_handles || keeps_its_handles);
    if size_bits(old) != size_bits(new) {
        let may_be_size = |ty: &Type| !ty.is_vector() && ty.scalar_bits() == size_bits(old);
        let mut imports = module
            .functions()
            .filter(|function| function.is_declaration() && !function.is_reserved() && function.is_used());
        if let Some(import) = imports.find(|import| import.value_type().subtypes().iter().any(may_be_size)) {
            return Err(refusal(
                module,
                import.value(),
                &format!("may be declared for another width of `size_t`. {WAY_OUT}"),
            ));
        }
    }
    let mangled = mangled_functions(module, kernels);
    for builtin in mangled.iter().filter(|function| is_opencl && function.is_declaration() && function.is_used()) {
        if has_pointers_for_handles && MangledName::parse(&builtin.name(), true).is_some_and(|name| name.has_handles())
        {
            let reason = "takes an image, a sampler or an event as a plain pointer, which differs on the new target";
            return Err(refusal(module, builtin.value(), &format!("{reason}. {WAY_OUT}")));
        }
    }

    let dialect = route.dialect;
    let respell = &mut |symbol: Global, spelling: &str| {
        // In C++ a pointer without a qualifier is generic and stays so, except on SPIR, where it is private.
        let is_in_zero = spelling.is_empty() && !old.is_flat() && (is_opencl || old.has_own_handles());
        let space = if is_in_zero { Some(0) } else { space_number(spelling) };
        let by_role = || new.mangled_role(old.language_role(space?)?, dialect);
        // Constant memory becomes global memory there, but two overloads must not become one. The library's are alike.
        let is_builtin = || is_opencl && symbol.as_function().is_some_and(has_overloads_for_spaces);
        let is_constant = space.and_then(|space| old.language_role(space)) == Some(Role::Constant);
        let kept_apart = new.space_for(Role::Constant).filter(|_| is_constant && route.goes_to_cuda());
        let new_space = || {
            route
                .new_space(space?)
                .map(|own| if new.role(own) == Role::Global && !is_builtin() { kept_apart.unwrap_or(own) } else { own })
        };
        by_role().or_else(|| Some(new.mangled_space(new_space()?, dialect))).unwrap_or_else(|| spelling.into())
    };
    Renaming::plan(module, &mangled, is_opencl, respell, types, "Keep the old names with the option `keep-names`")
}
