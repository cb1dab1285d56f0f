//! `unpack-params`: each local pointer parameter of a kernel becomes an offset into one array of unknown size.

use super::UnpackOptions;
use super::kernel_arg_lists::{Description, describe_parameters};
use super::refusals::Signatures;
use crate::analysis::{describe, describe_kernels};
use crate::llvm::{Function, Place, Value};
use crate::passes::run_pass;
use crate::rewrite::claims::Change;
use crate::rewrite::{ParameterList, forget_changed_variants, retype_addresses, separate_called_kernels};
use crate::targets::{LARGEST_ALIGNMENT, Target, kernels};
use crate::{Error, LocalOffset, Module, Report};

const ARRAY: &[u8] = b"__local_memory";

/// What CUDA gives its dynamic shared memory.
const LEAST_ALIGNMENT: u64 = 16;

/// Turns each pointer parameter of a kernel that is in the chosen space into an `i32` offset, in bytes, into one external
/// array of unknown size. The host picks the offsets, and aligns each as [`Report::kernels`] says.
///
/// # Errors
///
/// If such a kernel's signature cannot change. The module is then untouched.
pub fn unpack_params(module: &mut Module, options: &UnpackOptions) -> Result<Report, Error> {
    let memory = options.checked()?;
    run_pass(module, || unpack(module, memory.space(Target::of(module))?))
}

fn unpack<'c>(module: &Module<'c>, space: u32) -> Result<Report, Error> {
    let (context, all_kernels, mut signatures) = (module.context(), kernels(module), Signatures::new(module, true));
    let is_buffer = |parameter: Value| {
        let passed = parameter.function().attributes().passed_type(parameter.argument_index());
        parameter.ty().space() == Some(space) && passed.is_none()
    };
    let buffers_of =
        |kernel: Function| kernel.arguments().filter(|&each| is_buffer(each)).map(Value::argument_index).collect();
    let kernels = module.definitions().filter(|function| all_kernels.contains(function));
    let chosen: Vec<(Function, Vec<usize>)> = kernels
        .map(|kernel| (kernel, buffers_of(kernel)))
        .filter(|(_, buffers): &(_, Vec<_>)| !buffers.is_empty())
        .collect();
    if let Some((kernel, reason)) = chosen.iter().find_map(|&(kernel, _)| Some((kernel, signatures.obstacle(kernel)?)))
    {
        let kernel = describe(module, kernel.value());
        return Err(Error::refused(format!(
            "cannot unpack the parameters of {kernel}, since {reason}. Run this pass earlier, or let a kernel without that call it"
        )));
    }
    let mut kernels = describe_kernels(module);
    if chosen.is_empty() {
        return Ok(Report { kernels, ..Report::default() });
    }

    let functions_copied = separate_called_kernels(Target::of(module), chosen.iter().map(|&(kernel, _)| kernel));
    let is_free = |name: &Vec<u8>| module.global_named(name).is_none();
    let name = (0..)
        .map(|underscores| [ARRAY, &b"_".repeat(underscores)].concat())
        .find(is_free)
        .expect("names never run out");
    let array = module.declare_variable(&name, context.integer_type(8).array_of(0), space);
    array.align_to(LEAST_ALIGNMENT);
    let with_offsets = |(kernel, _): &(Function<'c>, _)| {
        let types = kernel.arguments().map(|each| if is_buffer(each) { context.integer_type(32) } else { each.ty() });
        ParameterList::with_types(kernel.value_type(), &types.collect::<Vec<_>>(), Change::MEMORY)
    };
    let lists: Vec<_> = chosen.iter().map(with_offsets).collect();
    retype_addresses(module, chosen.iter().zip(&lists).map(|((kernel, _), list)| (*kernel, list.signature)));
    let unstated = if Target::of(module).dialect().is_opencl { LARGEST_ALIGNMENT } else { LEAST_ALIGNMENT };
    let mut descriptions = kernels.iter_mut();
    for ((kernel, buffers), list) in chosen.into_iter().zip(lists) {
        let own_name = String::from_utf8_lossy(&kernel.name()).into_owned();
        let description = descriptions.find(|each| each.name == own_name).expect("both are in the module's order");
        for &index in &buffers {
            let stated = kernel.attributes().list().and_then(|list| list.alignment(Place::parameter(index)));
            let (alignment, array_name) = (stated.unwrap_or(unstated), String::from_utf8_lossy(&name).into());
            array.align_to(alignment);
            description.parameters[index].local_offset =
                Some(LocalOffset { alignment, after_block: None, array: array_name });
        }
        let entry = kernel.entry_builder();
        list.apply_to_function(kernel, |old| {
            for (old, offset) in buffers.iter().map(|&index| (old[index], kernel.argument(index))) {
                offset.take_name(old);
                old.replace_all_uses_with(entry.cast(entry.offset_by(array.value(), offset), old.ty()));
            }
        });
        let as_number = |&index: &usize| (index, Description { memory: None, name: None });
        describe_parameters(module, kernel, &buffers.iter().map(as_number).collect::<Vec<_>>());
    }
    forget_changed_variants(module);
    Ok(Report { functions_copied, kernels, ..Report::of_change(true) })
}
