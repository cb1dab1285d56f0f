//! What a GPU's runtime reads of a kernel: how to align its local buffers, and the size of its groups.

use super::route::{Route, refusal};
use crate::Error;
use crate::llvm::{Attachment, Function, Module, Place, Value, version};
use crate::targets::{GroupSizeForm, GroupSizes, LARGEST_ALIGNMENT, Role};
use rustc_hash::FxHashSet;

pub struct Launch<'c> {
    kernel: Function<'c>,
    group_size: Option<[u32; 3]>,
    /// The position of each local buffer, and its alignment if that is stated.
    local_buffers: Vec<(usize, Option<u64>)>,
}

/// Reads them while the module has its old target.
pub fn read<'c>(
    module: &Module<'c>,
    route: &Route,
    kernels: &FxHashSet<Function<'c>>,
) -> Result<Vec<Launch<'c>>, Error> {
    let sizes = GroupSizes::of(module);
    let read = |kernel: Function<'c>| {
        let is_buffer = |parameter: &Value| kernel.attributes().passed_type(parameter.argument_index()).is_none();
        let in_memory = |role| {
            let new_role = move |parameter: &Value| route.new.language_role(route.spaces.get(parameter.ty().space()?));
            kernel.arguments().filter(is_buffer).filter(move |parameter| new_role(parameter) == Some(role))
        };
        if let Some(parameter) = in_memory(Role::Constant).next().filter(|_| route.goes_to_cuda()) {
            let reason =
                "would be in constant memory, which a CUDA host cannot pass. Let that space go to global memory";
            return Err(refusal(module, parameter, reason));
        }
        let aligned =
            |index| (index, kernel.attributes().list().and_then(|list| list.alignment(Place::parameter(index))));
        let local_buffers = in_memory(Role::Local).map(Value::argument_index).map(aligned).collect();
        Ok(Launch { kernel, group_size: sizes.required_by(kernel), local_buffers })
    };
    module.definitions().filter(|function| kernels.contains(function)).map(read).collect()
}

/// Call it once callers have their own copy of each kernel, since those may pass null.
pub fn restate<'c>(module: &Module<'c>, route: &Route, launches: Vec<Launch<'c>>) {
    for Launch { kernel, group_size, local_buffers } in launches {
        let unstated = route.new.aligns_local_buffers_as_stated().then_some(LARGEST_ALIGNMENT);
        kernel.attributes().edit_parameters(kernel.arguments().count(), |sets| {
            for (index, bytes) in local_buffers.iter().filter_map(|&(index, bytes)| Some((index, bytes.or(unstated)?)))
            {
                sets[index] = sets[index].with_number(module.context(), "align", bytes);
            }
        });
        if let Some(size) = group_size.filter(|_| route.leaves_architecture) {
            require_group_size(module, kernel, size, route.new.group_size_form());
        }
    }
}

fn require_group_size<'c>(module: &Module<'c>, kernel: Function<'c>, size: [u32; 3], form: GroupSizeForm) {
    let (context, [x, y, z]) = (module.context(), size);
    let numbers = size.map(|edge| context.integer_type(32).integer(edge.into()).as_metadata());
    let kind = context.metadata_kind(GroupSizes::OF_OPENCL);
    if !kernel.has_attachment(kind) {
        let mut attachments = kernel.attachments();
        attachments.push(Attachment { kind, node: context.tuple(&numbers) });
        kernel.set_attachments(&attachments);
    }
    match form {
        GroupSizeForm::OfOpencl => {}
        GroupSizeForm::Flat => {
            let items = size.into_iter().fold(1, u32::saturating_mul);
            kernel.set_string_attribute("amdgpu-flat-work-group-size", &format!("{items},{items}"));
        }
        GroupSizeForm::OfPtx if version::NVPTX_READS_ATTRIBUTES => {
            kernel.set_string_attribute(GroupSizes::OF_PTX, &format!("{x},{y},{z}"));
        }
        GroupSizeForm::OfPtx => {
            for (key, number) in GroupSizes::ANNOTATIONS.into_iter().zip(numbers) {
                let entry = [kernel.as_metadata(), context.metadata_text(key.as_bytes()), number];
                module.add_to_metadata_named("nvvm.annotations", context.tuple(&entry));
            }
        }
    }
}
