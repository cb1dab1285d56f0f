//! Describes a module's kernels for a report.

use crate::llvm::{Function, Module};
use crate::targets::{GroupSizes, kernels};
use crate::{Error, Kernel, Parameter, ParameterSource, Report};
use rustc_hash::FxHashSet;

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

/// Drops the kernels that passes have erased or hidden, or have given parameters of which no report tells.
pub fn keep_true_kernels(module: &Module, report: &mut Report) -> Result<(), Error> {
    let function_named = |name: &str| module.global_named(name.as_bytes())?.as_function();
    let can_be_launched = |name: &str| function_named(name).is_some_and(|own| !own.is_declaration() && !own.is_local());
    let has_its_parameters = |kernel: &Kernel| {
        function_named(&kernel.name).map(|own| own.arguments().count()) == Some(kernel.parameters.len())
    };
    report.kernels.retain(|kernel| can_be_launched(&kernel.name) && has_its_parameters(kernel));
    let left: FxHashSet<&str> = report.kernels.iter().map(|kernel| &*kernel.name).collect();
    for block in &mut report.blocks {
        block.kernels.retain(|(name, _)| left.contains(&**name));
        match block.initializer.take() {
            Some(name) if left.contains(&*name) => block.initializer = Some(name),
            Some(name) if !block.kernels.is_empty() => {
                return Err(Error::refused(format!(
                    "a later pass has erased or hidden the kernel {name}, so its block would get no initial values. Keep \
                     it, as with internalize<preserve-gv={name}>, or pack afterwards"
                )));
            }
            _ => {}
        }
    }
    Ok(())
}
