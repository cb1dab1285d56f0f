//! Describes a module's kernels for a report.

use crate::llvm::{Function, Module};
use crate::targets::{GroupSizes, kernels};
use crate::{Kernel, Parameter, ParameterSource};

/// Those that the module defines, in its order, with the parameters that they have now.
pub fn describe_kernels<'c>(module: &Module<'c>) -> Vec<Kernel> {
    let all = kernels(module);
    if all.is_empty() {
        return Vec::new();
    }
    let sizes = GroupSizes::of(module);
    let describe = |kernel: Function<'c>| Kernel {
        name: String::from_utf8_lossy(&kernel.name()).into(),
        group_size: sizes.required_by(kernel),
        parameters: (0..kernel.arguments().count())
            .map(|index| Parameter::of(ParameterSource::Original(index)))
            .collect(),
    };
    module.definitions().filter(|function| all.contains(function)).map(describe).collect()
}

/// Drops the kernels that passes have erased, or have given parameters of which no report tells.
pub fn keep_true_kernels(module: &Module, described: &mut Vec<Kernel>) {
    described.retain(|kernel| {
        let function = module.global_named(kernel.name.as_bytes()).and_then(|symbol| symbol.as_function());
        function.is_some_and(|own| !own.is_declaration() && own.arguments().count() == kernel.parameters.len())
    });
}
