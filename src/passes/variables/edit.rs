//! Hands the blocks down the calls, and computes each address from them.

use super::PackOptions;
use super::calls::{CallGraph, Node};
use super::debug_info;
use super::kernel_arg_lists::{Description, describe_parameters};
use super::plan::{Input, Offset, Plan};
use super::uses::Uses;
use crate::Block;
use crate::analysis::direct_calls;
use crate::llvm::{
    Attachment, AttributeList, AttributeSet, Builder, Call, Function, Module, Place, Type, Value, ValueKind,
};
use crate::rewrite::claims::{Change, revise_whole};
use crate::rewrite::{ParameterList, expand, forget_changed_variants, retype_addresses, settle_if_direct};
use crate::targets::{Role, Target};
use rustc_hash::FxHashMap;

/// The type of an entry in a kernel's table.
const ENTRY_BITS: u32 = 32;

pub struct Editor<'a, 'c> {
    pub module: &'a Module<'c>,
    pub target: Target<'a, 'c>,
    pub space: u32,
    pub uses: &'a Uses<'c>,
    pub graph: &'a CallGraph<'c>,
    pub plan: &'a Plan,
    pub options: &'a PackOptions,
}

/// What one function has for each of its inputs.
pub type Values<'c> = FxHashMap<Input, Value<'c>>;

impl<'c> Editor<'_, 'c> {
    /// Adds each kernel to the `blocks` that it needs.
    pub fn run(&self, blocks: &mut [Block]) {
        let functions = self.graph.functions.iter().copied().enumerate();
        let needing: Vec<(Node, Function)> =
            functions.filter(|&(node, _)| !self.plan.inputs[node].is_empty()).collect();
        let calls: Vec<Vec<Call>> = needing.iter().map(|&(_, function)| direct_calls(function).collect()).collect();
        let values = match &self.options.hook {
            Some(hook) => self.call_hook(hook, &needing),
            None => self.add_parameters(&needing),
        };
        // The operands that name variables go with their call when that is replaced, so they come first.
        needing.iter().for_each(|&(node, function)| self.compute_addresses(node, function, &values[&function]));
        for (&(node, function), calls) in needing.iter().zip(calls) {
            for call in calls {
                match self.options.hook {
                    Some(_) => revise_whole(call.attributes(), Change::HOOK),
                    None => {
                        let of_caller = &values[&call.function()];
                        add_arguments(
                            call,
                            function,
                            &self.plan.inputs[node].iter().map(|input| of_caller[input]).collect::<Vec<_>>(),
                        );
                    }
                }
            }
            if self.graph.is_kernel[node] {
                self.announce(node, function, &values[&function], blocks);
            }
        }
        forget_changed_variants(self.module);
    }

    pub fn base_type(&self, space: u32) -> Type<'c> {
        self.module.context().integer_type(8).pointer_in(space)
    }

    fn table_space(&self) -> u32 {
        self.target.space_for(Role::Constant).unwrap_or(self.module.default_spaces()[2])
    }

    fn call_hook(&self, name: &str, needing: &[(Node, Function<'c>)]) -> FxHashMap<Function<'c>, Values<'c>> {
        let hook = || {
            self.module.global_named(name.as_bytes()).and_then(|hook| hook.as_function()).unwrap_or_else(|| {
                let hook = self.module.add_function(
                    name.as_bytes(),
                    self.base_type(self.space).function_of(&[], false),
                    false,
                );
                hook.set_calling_convention(self.target.function_convention());
                hook.add_attribute("nounwind");
                hook
            })
        };
        let values_of = |&(_, function): &(Node, Function<'c>)| {
            revise_whole(function.attributes(), Change::HOOK);
            let calls = function.instructions().filter_map(|instruction| instruction.as_call());
            let is_indirect =
                |call: &Call| call.direct_callee().is_none() && call.callee_slot().get().kind() != ValueKind::InlineAsm;
            calls.filter(is_indirect).for_each(|call| revise_whole(call.attributes(), Change::HOOK));
            let base = self.uses.users.contains_key(&function).then(|| {
                let call = function.entry_builder().call(hook()).as_call().expect("it is a call");
                call.set_calling_convention(hook().calling_convention());
                let result =
                    hook().attributes().list().and_then(|list| list.sets().get(Place::RESULT.position()).copied());
                let sets = [AttributeSet::default(), result.unwrap_or_default()];
                call.attributes().set_list(AttributeList::from_sets(self.module.context(), &sets));
                call.set_unknown_location();
                call.set_name(b"block");
                settle_if_direct(self.module, call);
                (Input::Base, call.value())
            });
            (function, base.into_iter().collect())
        };
        needing.iter().map(values_of).collect()
    }

    fn parameters_of(&self, node: Node) -> impl Iterator<Item = Input> {
        self.plan.inputs[node]
            .iter()
            .copied()
            .filter(move |&input| input != Input::Table || !self.graph.is_kernel[node])
    }

    pub fn name_of(&self, input: Input) -> Vec<u8> {
        match input {
            Input::Base => b"block".into(),
            Input::Table => b"offsets".into(),
            Input::Own(block) => {
                let first = self.plan.layouts[block].offsets.keys().next().expect("a block has a variable");
                self.uses.variables[*first].global.name()
            }
        }
    }

    fn add_parameters(&self, needing: &[(Node, Function<'c>)]) -> FxHashMap<Function<'c>, Values<'c>> {
        let type_of = |input| self.base_type(if input == Input::Table { self.table_space() } else { self.space });
        let with_more = |&(node, function): &(Node, Function<'c>)| {
            ParameterList::with_more(function.value_type(), self.parameters_of(node).map(type_of), Change::MEMORY)
        };
        let lists: Vec<_> = needing.iter().map(with_more).collect();
        retype_addresses(
            self.module,
            needing.iter().zip(&lists).map(|(&(_, function), list)| (function, list.signature)),
        );
        needing.iter().zip(lists).for_each(|(&(_, function), list)| list.apply_to_function(function, |_| {}));
        let values_of = |&(node, function): &(Node, Function<'c>)| {
            let first = function.arguments().count() - self.parameters_of(node).count();
            let mut values: Values = self.parameters_of(node).zip(function.arguments().skip(first)).collect();
            self.parameters_of(node).for_each(|input| values[&input].set_name(&self.name_of(input)));
            if !self.graph.is_kernel[node] && !function.is_local() {
                function.make_local();
                function.share_comdat(None);
            }
            if self.graph.is_kernel[node] && self.plan.inputs[node].contains(&Input::Table) {
                values
                    .insert(Input::Table, self.new_table(node, function).constant_pointer_cast(type_of(Input::Table)));
            }
            (function, values)
        };
        needing.iter().map(values_of).collect()
    }

    fn new_table(&self, node: Node, kernel: Function<'c>) -> Value<'c> {
        let entry = self.module.context().integer_type(ENTRY_BITS);
        let offsets: Vec<Value> =
            self.plan.table_of(node).into_iter().map(|offset| entry.integer(offset.into())).collect();
        let content = entry.array_of(offsets.len() as u32).constant_of(&offsets);
        let table =
            self.module.define_constant(&[&kernel.name(), &b".offsets"[..]].concat(), content, self.table_space());
        table.align_to((ENTRY_BITS / 8).into());
        table.value()
    }

    /// `launched` is the function, if that only ever runs as a kernel.
    pub fn address_of(
        &self,
        variable: usize,
        launched: Option<Node>,
        values: &Values<'c>,
        builder: Builder<'c>,
    ) -> Value<'c> {
        let (global, (input, offset)) = (self.uses.variables[variable].global, self.plan.place_of(variable, launched));
        let address = match offset {
            Offset::Fixed(bytes) => builder.offset(values[&input], bytes),
            Offset::InTable(position) => {
                let (entry, bytes) = (self.module.context().integer_type(ENTRY_BITS), u64::from(ENTRY_BITS / 8));
                builder.offset_by(
                    values[&input],
                    builder.load(entry, builder.offset(values[&Input::Table], position * bytes), bytes),
                )
            }
        };
        builder.cast(address, global.value_type().pointer_in(address.ty().space().expect("a base is a pointer")))
    }

    /// The instructions that stand for each of `constants`, and for their parts.
    pub fn expand(
        &self,
        constants: impl IntoIterator<Item = Value<'c>>,
        builder: Builder<'c>,
        address_of: impl Fn(usize) -> Value<'c>,
    ) -> FxHashMap<Value<'c>, Value<'c>> {
        let mut expanded = FxHashMap::default();
        for part in self.uses.parts_of(constants) {
            let new = self.uses.position_of(part).map_or_else(|| expand(part, builder, &expanded, false), &address_of);
            if new.name().is_empty() && new.as_instruction().is_some() {
                new.name_after(part, "");
            }
            expanded.insert(part, new);
        }
        expanded
    }

    fn compute_addresses(&self, node: Node, function: Function<'c>, values: &Values<'c>) {
        let Some(user) = self.uses.users.get(&function) else { return };
        let hook_call = values.get(&Input::Base).and_then(|base| base.as_instruction());
        let builder = hook_call.map_or_else(|| function.entry_builder(), |call| call.builder_after());
        let launched = Some(node).filter(|&node| self.graph.is_only_launched(node));
        let constants = user.slots.iter().map(|slot| slot.get());
        let expanded = self.expand(constants, builder, |variable| self.address_of(variable, launched, values, builder));
        user.slots.iter().for_each(|slot| slot.set(expanded[&slot.get()]));
        for global in user.variables.iter().map(|&variable| self.uses.variables[variable].global) {
            debug_info::declare(self.target, function, global, expanded[&global.value()], builder);
        }
    }

    /// Says in the report and on the kernel what the host has to give it.
    fn announce(&self, node: Node, kernel: Function<'c>, values: &Values<'c>, blocks: &mut [Block]) {
        let taken = self.parameters_of(node).filter_map(|input| {
            let parameter = values.get(&input).copied().filter(|_| self.options.hook.is_none());
            Some((self.plan.block_of(node, input)?, parameter))
        });
        self.announce_blocks(kernel, &taken.collect::<Vec<_>>(), blocks);
    }

    /// `taken` are blocks by their position, each with its parameter if it has one.
    pub fn announce_blocks(&self, kernel: Function<'c>, taken: &[(usize, Option<Value<'c>>)], blocks: &mut [Block]) {
        let (context, name) = (self.module.context(), String::from_utf8_lossy(&kernel.name()).into_owned());
        let (mut descriptions, mut alignments) = (Vec::new(), Vec::new());
        for &(block, parameter) in taken {
            blocks[block].kernels.push((name.clone(), parameter.map(Value::argument_index)));
            if let Some(parameter) = parameter {
                let role = parameter.ty().space().and_then(|space| self.target.language_role(space));
                let memory = role.filter(|role| matches!(role, Role::Local | Role::Constant)).or(Some(Role::Global));
                descriptions.push((parameter.argument_index(), Description { memory, name: Some(parameter.name()) }));
                alignments.push((parameter.argument_index(), blocks[block].alignment));
            }
        }
        describe_parameters(self.module, kernel, &descriptions);
        kernel.attributes().edit_parameters(kernel.arguments().count(), |sets| {
            alignments
                .into_iter()
                .for_each(|(index, bytes)| sets[index] = sets[index].with_number(context, "align", bytes));
        });

        if let Some(&(block, _)) = taken.first().filter(|_| !self.options.each) {
            // A kernel that was packed before, for another space, keeps those figures ahead of the new ones.
            let (kind, mut attachments) = (context.metadata_kind("addrspaces.block"), kernel.attachments());
            let mut figures: Vec<_> =
                attachments.extract_if(.., |old| old.kind == kind).flat_map(|old| old.node.operands()).collect();
            figures.extend(
                [blocks[block].size, blocks[block].alignment]
                    .map(|bytes| context.integer_type(64).integer(bytes.into()).as_metadata()),
            );
            attachments.push(Attachment { kind, node: context.tuple(&figures) });
            kernel.set_attachments(&attachments);
        }
    }
}

/// For a direct call of a function that has got more parameters.
fn add_arguments<'c>(call: Call<'c>, callee: Function<'c>, added: &[Value<'c>]) {
    let list = ParameterList::with_more(call.signature(), added.iter().map(|value| value.ty()), Change::MEMORY);
    let new = list.call_with_more(call, Some(callee), added);
    new.take_name(call.value());
    if !call.ty().is_void() {
        call.replace_all_uses_with(new.value());
    }
    call.erase();
}
