//! Gives functions and calls other parameters, and keeps true what is said of them.

use crate::llvm::{
    Attachment, AttributeList, AttributeSet, Attributes, Builder, Call, Function, Metadata, Module, Place, Type, Value,
};
use crate::rewrite::retype_behind_casts;
use crate::targets::Role;

/// What was one kind of memory to a function may now be another.
const CLAIMS_ON_MEMORY: [&str; 8] = [
    "memory",
    "readnone",
    "readonly",
    "writeonly",
    "argmemonly",
    "inaccessiblememonly",
    "inaccessiblemem_or_argmemonly",
    "speculatable",
];

/// Drops the claims on memory, and lets `edit` change the sets of the parameters, of which there are at least `count`.
pub fn edit_attributes<'c>(attributes: Attributes<'c>, count: usize, edit: impl FnOnce(&mut Vec<AttributeSet<'c>>)) {
    let (context, first) = (attributes.ty().context(), Place::parameter(0).position());
    let mut sets = attributes.list().map_or(Vec::new(), AttributeList::sets);
    sets.resize(sets.len().max(first + count), AttributeSet::default());
    let mut of_parameters = sets.split_off(first);
    edit(&mut of_parameters);
    sets[Place::FUNCTION.position()] = sets[Place::FUNCTION.position()].without_all(context, &CLAIMS_ON_MEMORY);
    attributes.set_list(AttributeList::from_sets(context, &[sets, of_parameters].concat()));
}

/// For a function or a call that now leads to a hook, of which nothing is known but that it returns.
pub fn forget_what_a_hook_may_break(attributes: Attributes) {
    edit_attributes(attributes, 0, |_| {});
    let (context, mut sets) = (attributes.ty().context(), attributes.list().map_or(Vec::new(), AttributeList::sets));
    if let Some(own) = sets.get_mut(Place::FUNCTION.position()) {
        *own = own.without_all(context, &["nosync", "nofree", "nocallback"]).without_prefix(context, "amdgpu-no-");
        attributes.set_list(AttributeList::from_sets(context, &sets));
    }
}

/// Gives each function its new list of parameters. Each old one that keeps its type keeps its name and its uses, and
/// `convert` makes the others of the new ones. Calls are left as they are.
pub fn set_parameters<'c>(
    module: &Module<'c>,
    changes: &[(Function<'c>, Vec<Type<'c>>)],
    convert: impl Fn(Builder<'c>, Value<'c>, Type<'c>) -> Value<'c>,
) {
    let signature_of = |(function, parameters): &(Function<'c>, Vec<Type<'c>>)| {
        function.value_type().subtypes()[0].function_of(parameters, function.value_type().is_variadic())
    };
    let new_types = changes.iter().map(|change| (change.0.value(), change.0.ty().pointing_to(signature_of(change))));
    retype_behind_casts(module, &new_types.collect::<Vec<_>>());
    for change @ &(function, _) in changes {
        let entry = function.entry_builder();
        function.replace_parameters(signature_of(change), |old| {
            for (&old, new) in old.iter().zip(function.arguments()) {
                new.take_name(old);
                old.replace_all_uses_with(if old.ty() == new.ty() { new } else { convert(entry, new, old.ty()) });
            }
        });
        function.drop_attachment("callback");
    }
}

/// For a direct call of a function that has got more parameters. They come ahead of any variadic arguments.
pub fn add_arguments<'c>(call: Call<'c>, callee: Function<'c>, added: &[Value<'c>]) {
    let (mut arguments, position): (Vec<Value>, _) =
        (call.arguments().collect(), call.signature().subtypes().len() - 1);
    arguments.splice(position..position, added.iter().copied());
    let new = Builder::before(*call).call_like(call, callee.value_type(), callee.value(), &arguments);
    new.attributes().set_list(call.attributes().list());
    edit_attributes(new.attributes(), position, |sets| {
        drop(sets.splice(position..position, added.iter().map(|_| AttributeSet::default())))
    });
    new.take_name(call.value());
    if !call.ty().is_void() {
        call.replace_all_uses_with(new.value());
    }
    call.erase();
}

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
