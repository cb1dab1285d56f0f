//! Gives functions and calls their new signatures. A caller converts from the old forms to the new ones, and a body back.

use super::prototype::{Change, Prototype};
use super::transfer::{Address, Form, Transfer, argument_types, indirection, is_indirect};
use crate::llvm::{
    AttributeKind, AttributeSet, Builder, Call, EdgeSplitter, Function, Module, Opcode, Place, Type, Value,
};
use crate::passes::retarget::route::Route;
use crate::rewrite::{ParameterList, Source, claims, forget_changed_variants, retype_addresses};
use crate::targets::abi::{Indirection, Passing};
use std::rc::Rc;

pub fn apply<'c>(
    module: &Module<'c>,
    route: &Route<'_, 'c>,
    functions: &[(Function<'c>, Rc<Prototype<'c>>)],
    calls: &[(Call<'c>, Rc<Prototype<'c>>)],
) {
    if functions.is_empty() && calls.is_empty() {
        return;
    }
    let (stack, generic) = (route.new.alloca_space(), route.generic);
    let transfer_at = |function, builder| Transfer { module, function, builder, stack, generic };
    let callees: Vec<_> = calls.iter().map(|(call, _)| call.direct_callee()).collect();
    let lists: Vec<_> = functions.iter().map(|(function, prototype)| prototype.list(function.value_type())).collect();
    retype_addresses(module, functions.iter().zip(&lists).map(|((function, _), list)| (*function, list.signature)));

    // A body may hold calls, whose results it returns, so those come first.
    let mut splitter = EdgeSplitter::default();
    for ((call, prototype), callee) in calls.iter().zip(callees) {
        let before = transfer_at(call.function(), Builder::before(**call));
        convert_call(before, *call, callee, prototype, &mut splitter);
    }
    splitter.update_phis();
    for ((function, prototype), list) in functions.iter().zip(lists) {
        list.apply_to_function(*function, |old_arguments| {
            if !function.is_declaration() {
                convert_body(transfer_at(*function, function.entry_builder()), old_arguments, prototype);
            }
        });
    }
    forget_changed_variants(module);
}

fn convert_call<'c>(
    before: Transfer<'_, 'c>,
    call: Call<'c>,
    callee: Option<Function<'c>>,
    prototype: &Prototype<'c>,
    splitter: &mut EdgeSplitter<'c>,
) {
    let Change { old, new, index } = &prototype.result;
    let destination = index.map(|index| address_of(before, old, call.operand(index as u32)));
    let written = is_indirect(new).then(|| place_for_result(before, destination, old, new));
    let mut arguments: Vec<Value> = written.iter().map(|&address| before.as_argument(address, new)).collect();
    for change in &prototype.arguments {
        let (value, needs_own) =
            (call.operand(change.position() as u32), indirection(&change.new) != Some(Indirection::Byval));
        arguments.extend(before.convert(&change.old, &[value], false, &change.new, needs_own));
    }

    // Only the last instruction of a block may be an invoke, so the old call goes before the new result is converted.
    let (stand_in, name) = ((!call.ty().is_void()).then(|| before.builder.freeze(call.ty().poison())), call.name());
    let new_call = prototype.list(call.signature()).call_in_place_of(call, callee, &arguments);
    stand_in.into_iter().for_each(|stand_in| call.replace_all_uses_with(stand_in));
    call.erase();

    let mut result = Some(new_call.value());
    if !prototype.result.keeps_form() {
        let after = Transfer { builder: splitter.builder_after(*new_call), ..before };
        result = hand_over(after, new, written.map_or(new_call.value(), |address| address.pointer), old, destination);
    }
    if let Some((stand_in, result)) = stand_in.and_then(Value::as_instruction).zip(result) {
        result.set_name(&name);
        stand_in.replace_all_uses_with(result);
        stand_in.erase();
    }
}

fn convert_body<'c>(entry: Transfer<'_, 'c>, old_arguments: &[Value<'c>], prototype: &Prototype<'c>) {
    let (function, Change { old, new, index }) = (entry.function, &prototype.result);
    let mut parameters = function.arguments();
    let destination = is_indirect(new).then(|| address_of(entry, new, parameters.next().expect("it is the first")));
    for change in &prototype.arguments {
        let (argument, count) = (old_arguments[change.position()], argument_types(&change.new).len());
        let values: Vec<Value> = parameters.by_ref().take(count).collect();
        let is_own = indirection(&change.new) != Some(Indirection::Byref);
        let needs_own = indirection(&change.old) != Some(Indirection::Byref);
        values[0].take_name(argument);
        argument.replace_all_uses_with(entry.convert(&change.new, &values, is_own, &change.old, needs_own)[0]);
    }

    let written = index.map(|index| {
        let pointer = entry.as_argument(place_for_result(entry, destination, new, old), old);
        pointer.take_name(old_arguments[index]);
        old_arguments[index].replace_all_uses_with(pointer);
        pointer
    });
    if prototype.all().any(|change| is_indirect(&change.old) && !change.keeps_form()) {
        // Its callees may now reach this function's stack.
        function.instructions().filter_map(|instruction| instruction.as_call()).for_each(Call::drop_tail);
    }
    if prototype.result.keeps_form() {
        return;
    }
    for exit in function.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Opcode::Ret) {
        let before = Transfer { builder: Builder::before(exit), ..entry };
        before.builder.leave(hand_over(before, old, written.unwrap_or_else(|| exit.operand(0)), new, destination));
        exit.erase();
    }
}

fn address_of<'c>(transfer: Transfer<'_, 'c>, form: &Form<'c>, pointer: Value<'c>) -> Address<'c> {
    let alignment = if let Passing::Indirect { alignment, .. } = form.passing { alignment } else { 1 };
    transfer.address(pointer, alignment, true)
}

/// Where a result of the `inner` form is written. That is the `destination` of the `outer` form, if it will do.
fn place_for_result<'c>(
    transfer: Transfer<'_, 'c>,
    destination: Option<Address<'c>>,
    outer: &Form<'c>,
    inner: &Form<'c>,
) -> Address<'c> {
    let fits = |&address: &Address<'c>| outer.ty == inner.ty && transfer.can_stand_for(address, inner);
    destination.filter(fits).unwrap_or_else(|| transfer.slot_for(inner))
}

/// Takes a `result` of the `inner` form to the `outer` one: to its `destination`, or else to the value that it gives.
fn hand_over<'c>(
    transfer: Transfer<'_, 'c>,
    inner: &Form<'c>,
    result: Value<'c>,
    outer: &Form<'c>,
    destination: Option<Address<'c>>,
) -> Option<Value<'c>> {
    let Some(destination) = destination else { return Some(transfer.convert(inner, &[result], true, outer, false)[0]) };
    if !(outer.ty == inner.ty && transfer.can_stand_for(destination, inner)) {
        transfer.write(transfer.receive(inner, &[result], true, outer.ty), outer.ty, destination);
    }
    None
}

impl Change<'_> {
    /// For an argument.
    fn position(&self) -> usize {
        self.index.expect("an argument has an index")
    }

    fn adds_address(&self) -> bool {
        is_indirect(&self.new) && !self.keeps_form()
    }

    /// Whether a pointer inside it starts or ceases to be an argument of its own.
    fn moves_pointer(&self) -> bool {
        let is_pointer = |form| !is_indirect(form) && argument_types(form).iter().any(|ty| ty.scalar_space().is_some());
        !self.keeps_form() && (is_pointer(&self.old) || is_pointer(&self.new))
    }

    /// Its extension may still change.
    fn keeps_form(&self) -> bool {
        self.old.passing == self.new.passing && self.old.ty == self.new.ty
    }
}

impl<'c> Prototype<'c> {
    fn all(&self) -> impl Iterator<Item = &Change<'c>> {
        [&self.result].into_iter().chain(&self.arguments)
    }

    fn signature(&self, old: Type<'c>) -> Type<'c> {
        let (returned, is_returned) = (argument_types(&self.result.new)[0], !is_indirect(&self.result.new));
        let named = self.arguments[..self.named].iter().flat_map(|change| argument_types(&change.new));
        let parameters: Vec<Type> = (!is_returned).then_some(returned).into_iter().chain(named).collect();
        (if is_returned { returned } else { old.context().void_type() }).function_of(&parameters, old.is_variadic())
    }

    fn list(&self, old: Type<'c>) -> ParameterList<'c> {
        let pieces = |change: &Change<'c>| vec![source_of(change); argument_types(&change.new).len()];
        let mut sources =
            is_indirect(&self.result.new).then(Source::plain).into_iter().chain(self.all().flat_map(pieces));
        ParameterList {
            signature: self.signature(old),
            result: sources.next().expect("there is a result"),
            parameters: sources.collect(),
            rest: None,
            change: claims::Change::LIST.only_if(!self.all().all(Change::keeps_form))
                | claims::Change::SLOTS.only_if(self.all().any(Change::adds_address))
                | claims::Change::MEMORY.only_if(self.arguments.iter().any(Change::moves_pointer)),
            hides_result: !self.result.keeps_form(),
        }
    }
}

fn source_of<'c>(change: &Change<'c>) -> Source<'c> {
    let (context, new, none) = (change.new.ty.context(), &change.new, AttributeSet::default());
    match new.passing {
        _ if change.keeps_form() => {
            Source::Extended(change.index.map_or(Place::RESULT, Place::parameter), new.extension)
        }
        Passing::Direct { stack_alignment, .. } => {
            Source::New(stack_alignment.map_or(none, |bytes| none.with_number(context, "alignstack", bytes)))
        }
        Passing::Indirect { kind, alignment, .. } => Source::New(kind.attribute().map_or(none, |name| {
            none.with_type(AttributeKind::named(name), new.ty).with_number(context, "align", alignment)
        })),
    }
}
