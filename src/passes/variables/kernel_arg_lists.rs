//! OpenCL's `kernel_arg_*` metadata, which has an entry for each parameter of a kernel.

use crate::llvm::{Attachment, Function, Metadata, Module};
use crate::targets::Role;

/// What OpenCL's metadata says of one parameter of a kernel.
pub struct Description {
    /// `None` for a number.
    pub memory: Option<Role>,
    /// `None` keeps the name that it has.
    pub name: Option<Vec<u8>>,
}

impl Description {
    fn entry<'c>(&self, module: &Module<'c>, list: &str) -> Option<Metadata<'c>> {
        let context = module.context();
        let (number, text) = (
            |bits, number| context.integer_type(bits).integer(number).as_metadata(),
            |text| context.metadata_text(text),
        );
        let space = [Role::Global, Role::Constant, Role::Local].iter().position(|&role| Some(role) == self.memory);
        Some(match list {
            "kernel_arg_addr_space" => number(32, space.map_or(0, |position| position as i128 + 1)),
            "kernel_arg_access_qual" => text(b"none"),
            "kernel_arg_type" | "kernel_arg_base_type" => text(if self.memory.is_some() { b"char*" } else { b"uint" }),
            "kernel_arg_type_qual" => text(b""),
            "kernel_arg_name" => text(self.name.as_ref()?),
            "kernel_arg_buffer_location" => number(32, -1),
            "spirv.ParameterDecorations" => context.empty_node(),
            _ => number(1, 0),
        })
    }
}

/// The lists with an entry for each parameter. clang always writes the first five.
const LISTS: [&str; 10] = [
    "kernel_arg_addr_space",
    "kernel_arg_access_qual",
    "kernel_arg_type",
    "kernel_arg_base_type",
    "kernel_arg_type_qual",
    "kernel_arg_name",
    "kernel_arg_buffer_location",
    "kernel_arg_runtime_aligned",
    "kernel_arg_exclusive_ptr",
    "spirv.ParameterDecorations",
];

/// Gives a new kernel the lists that clang writes, still empty.
pub fn start_descriptions<'c>(module: &Module<'c>, kernel: Function<'c>) {
    let context = module.context();
    let empty = |list: &&str| Attachment { kind: context.metadata_kind(list), node: context.empty_node() };
    kernel.set_attachments(&LISTS[..5].iter().map(empty).collect::<Vec<_>>());
}

/// Sets the entries of some parameters, in ascending order, in the lists that the kernel has.
pub fn describe_parameters<'c>(module: &Module<'c>, kernel: Function<'c>, descriptions: &[(usize, Description)]) {
    let (context, mut attachments) = (module.context(), kernel.attachments());
    for attachment in &mut attachments {
        let Some(list) = LISTS.iter().find(|list| context.metadata_kind(list) == attachment.kind) else { continue };
        let mut entries: Vec<Metadata> = attachment.node.operands().collect();
        for (position, entry) in descriptions
            .iter()
            .filter_map(|(position, description)| Some((*position, description.entry(module, list)?)))
        {
            entries.resize(entries.len().max(position + 1), entry);
            entries[position] = entry;
        }
        attachment.node = context.tuple(&entries);
    }
    kernel.set_attachments(&attachments);
}
