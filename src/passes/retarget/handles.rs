//! Images, samplers and events are pointers on a GPU, each in the space that its library expects.
//!
//! SPIR-V's translator has already made pointers of them, and those have moved with their old space. So the builtins get
//! the library's types, and their calls cast.

use super::route::Route;
use crate::llvm::{Function, Module};
use crate::rewrite::moves::{Choice, apply_to_params, apply_to_result};
use crate::targets::Role;
use crate::targets::mangling::MangledName;
use rustc_hash::FxHashSet;

const MAKES_SAMPLER: &[u8] = b"__translate_sampler_initializer";

pub fn fit_to_library<'c>(module: &Module<'c>, route: &Route, kernels: &FxHashSet<Function<'c>>) {
    if !(route.leaves_architecture && route.old.has_own_handles() && route.new.has_back_end_for_device()) {
        return;
    }
    // NVPTX cannot cast between global and constant memory.
    let can_reach = |&space: &u32| !(route.goes_to_cuda() && route.new.role(space) == Role::Constant);
    let space_of = |name: &str| route.new.handle_space(name, route.dialect).filter(can_reach);
    let (mut parameters, mut results) = (Vec::new(), Vec::new());
    for function in module.functions() {
        let builtin = function.is_declaration().then(|| MangledName::parse(&function.name(), true)).flatten();
        let spaces: Vec<Option<u32>> = match &builtin {
            Some(name) => name.parameter_handles().map(|handle| space_of(handle?)).collect(),
            None if kernels.contains(&function) => type_names(function).iter().map(|name| space_of(name)).collect(),
            None => Vec::new(),
        };
        let moves = function.arguments().zip(spaces).filter_map(|(value, to)| Some(Choice { value, to: to? }));
        // A struct's name may look like that of an image.
        let is_struct = |index| function.attributes().passed_type(index).is_some();
        let moves = moves.filter(|choice| !is_struct(choice.value.argument_index()));
        parameters.extend(moves.filter(|choice| choice.value.ty().space().is_some_and(|own| own != choice.to)));

        let result = match builtin {
            Some(builtin) if builtin.gives_event() => space_of("event"),
            _ => space_of("sampler").filter(|_| function.is_declaration() && function.has_name(MAKES_SAMPLER)),
        };
        let is_other = |&to: &u32| function.value_type().subtypes()[0].space().is_some_and(|own| own != to);
        results.extend(result.filter(is_other).map(|to| (function, to)));
    }
    apply_to_params(module, &parameters);
    results.into_iter().for_each(|(function, to)| apply_to_result(module, function, to));
}

/// What OpenCL's metadata says of a kernel's parameters that are no pointers, such as `image2d` for `image2d_t`.
fn type_names(kernel: Function) -> Vec<String> {
    let kind = kernel.ty().context().metadata_kind("kernel_arg_base_type");
    let list = kernel.attachments().into_iter().find(|attachment| attachment.kind == kind);
    let names = list.into_iter().flat_map(|list| list.node.operands());
    names.map(|name| String::from_utf8_lossy(name.text().strip_suffix(b"_t").unwrap_or_default()).into()).collect()
}
