//! Retypes one function in place.

use super::fates::{self, Consumer};
use super::{Signatures, Widths};
use crate::graph::post_order;
use crate::llvm::{Builder, EdgeSplitter, Function, Instruction, Module, Opcode, Type, Value, ValueKind};
use crate::rewrite::claims::{Change, revise_metadata};
use crate::rewrite::{gep, must_hide_callee};
use rustc_hash::{FxHashMap, FxHashSet};

/// What an old pointer, or an integer made of one, has become.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form<'c> {
    /// Exactly this pointer, which stays one.
    Origin(Value<'c>),
    Integer(Value<'c>),
}

struct Body<'a, 'c> {
    module: &'a Module<'c>,
    widths: &'a Widths<'a, 'c>,
    entry: Builder<'c>,
    edges: EdgeSplitter<'c>,
    opening_allocas: FxHashSet<Value<'c>>,
    /// Those of the casts and GEPs.
    forms: FxHashMap<Value<'c>, Form<'c>>,
    /// The `ptrtoint` of each origin that has needed one. An asm goto has one for each user.
    addresses: FxHashMap<(Value<'c>, Option<Instruction<'c>>), Value<'c>>,
    /// The casts that already are as the normal form wants them.
    kept: FxHashSet<Value<'c>>,
}

/// Says whether anything changed.
pub fn convert<'c>(
    module: &Module<'c>,
    function: Function<'c>,
    widths: &Widths<'_, 'c>,
    signatures: &mut Signatures<'_, 'c>,
) -> bool {
    let (fates, conversion) = (fates::sort(function, widths, signatures), signatures.of_function(function));
    let mut changed =
        conversion.is_some() || !(fates.retyped.is_empty() && fates.calls.is_empty() && fates.integers.is_empty());
    if let Some(new) = conversion {
        new.change.apply_to_function(function, new.attributes);
    }
    if function.is_declaration() {
        return changed;
    }

    let mut edges = EdgeSplitter::default();
    fates.branching_origins.iter().for_each(|&origin| make_room_after(origin, &mut edges));
    edges.update_phis();
    fates.calls.iter().for_each(|(call, new)| new.change.apply_to_call(*call, new.attributes));
    for &(instruction, ty) in &fates.retyped {
        instruction.set_type(ty);
        revise_metadata(instruction.value(), Change::INTEGER);
    }

    let (entry, opening_allocas) = (function.entry_builder(), fates.opening_allocas);
    let (forms, addresses, kept) = Default::default();
    let mut body = Body { module, widths, entry, edges, opening_allocas, forms, addresses, kept };
    body.dissolve_all(&fates.dissolved);
    fates.integers.iter().for_each(|slot| slot.set(body.integer(slot.get(), slot.point_of_use())));
    for consumer in &fates.consumers {
        let pointer = body.pointer(consumer);
        if pointer != consumer.slot.get() {
            consumer.slot.set(pointer);
            revise_metadata(consumer.slot.point_of_use().value(), Change::ADDRESS);
            changed = true;
        }
    }
    changed | body.erase(&fates.dissolved)
}

/// A phi that takes the result of an asm goto on one of its edges leaves no place for a cast.
fn make_room_after<'c>(origin: Instruction<'c>, edges: &mut EdgeSplitter<'c>) {
    let on_own_edge = origin.uses().filter(|slot| slot.point_of_use() == origin);
    let targets: FxHashSet<_> = on_own_edge.filter_map(|slot| Some(slot.user().as_instruction()?.block())).collect();
    edges.split(origin, |target| targets.contains(&target));
}

impl<'c> Body<'_, 'c> {
    fn form(&self, value: Value<'c>) -> Form<'c> {
        if let Some(&form) = self.forms.get(&value) {
            return form;
        }
        match self.widths.integer_for(value.ty()).map(|ty| (ty, value.kind())) {
            None => Form::Integer(value),
            Some((ty, ValueKind::Null)) if self.null_is_zero(value.ty()) => Form::Integer(ty.null()),
            Some((ty, ValueKind::Undef)) => Form::Integer(ty.undef()),
            Some((ty, ValueKind::Poison)) => Form::Integer(ty.poison()),
            Some(_) => Form::Origin(value),
        }
    }

    fn null_is_zero(&self, ty: Type<'c>) -> bool {
        ty.scalar_space().is_some_and(|space| !self.module.pointer_layout(space).null_is_all_ones)
    }

    fn integer_type(&self, old: Type<'c>) -> Type<'c> {
        self.widths.integer_for(old).unwrap_or(old)
    }

    /// The integer for an old value, as `user` can use it.
    fn integer(&mut self, value: Value<'c>, user: Instruction<'c>) -> Value<'c> {
        let origin = match self.form(value) {
            Form::Integer(integer) => return integer,
            Form::Origin(_) if value.operation() == Some(Opcode::PtrToInt) && self.kept.contains(&value) => {
                return value;
            }
            Form::Origin(origin) => origin,
        };
        let ty = self.integer_type(origin.ty());
        let definition = origin.as_instruction().filter(|_| !self.opening_allocas.contains(&origin));
        let only_user = (origin.operation() == Some(Opcode::CallBr)).then_some(user);
        *self.addresses.entry((origin, only_user)).or_insert_with(|| {
            let builder = match (only_user, definition) {
                (Some(user), _) => Builder::before(user),
                (None, Some(definition)) => self.edges.builder_after(definition),
                (None, None) => self.entry,
            };
            let address = builder.cast(origin, ty);
            address.name_after(origin, ".int");
            address
        })
    }

    fn dissolve_all(&mut self, dissolved: &[(Instruction<'c>, Type<'c>)]) {
        let first_types: FxHashMap<Instruction, Type> = dissolved.iter().copied().collect();
        // Only a cycle, in dead code, meets one of these stand-ins.
        let stand_ins =
            dissolved.iter().map(|(old, _)| (old.value(), Form::Integer(self.integer_type(old.ty()).poison())));
        self.forms = stand_ins.collect();
        let inputs = |user: Instruction<'c>| {
            user.operands().filter_map(Value::as_instruction).filter(|input| first_types.contains_key(input))
        };
        for instruction in post_order(dissolved.iter().map(|&(old, _)| old), inputs) {
            let form = self.dissolve(instruction, self.integer_type(first_types[&instruction]));
            if instruction.opcode() == Opcode::PtrToInt && form == Form::Origin(instruction.operand(0)) {
                self.kept.insert(instruction.value());
            }
            self.forms.insert(instruction.value(), form);
        }
    }

    fn dissolve(&mut self, instruction: Instruction<'c>, source_type: Type<'c>) -> Form<'c> {
        let (source, ty, builder) =
            (instruction.operand(0), self.integer_type(instruction.ty()), Builder::before(instruction));
        let is_gep = instruction.opcode() == Opcode::GetElementPtr;
        let offset =
            is_gep.then(|| gep::offset(self.module, instruction, |index| self.integer(index, instruction))).flatten();
        if offset.is_none() && source_type == ty {
            return self.form(source);
        }
        let source = self.integer(source, instruction);
        let result = match offset {
            Some(offset) => gep::advance(builder, builder.spread(source, ty), offset, ty),
            None if is_gep => builder.spread(source, ty),
            None => builder.cast(source, ty),
        };
        result.take_name(instruction.value());
        Form::Integer(result)
    }

    fn pointer(&mut self, &Consumer { slot, ty, is_fresh }: &Consumer<'c>) -> Value<'c> {
        let (old, user) = (slot.get(), slot.point_of_use());
        let builder = Builder::before(user);
        let origin = match self.form(old) {
            // A non-integral pointer, whose pointee has changed.
            _ if !self.widths.converts(ty) => return builder.cast(old, ty),
            Form::Origin(origin) => Some(origin).filter(|origin| origin.ty().scalar_space() == ty.scalar_space()),
            Form::Integer(_) => None,
        };
        let is_fine = old.ty() == ty
            && match origin {
                Some(origin) => {
                    let hides_callee = || {
                        let call = user.as_call().filter(|call| call.callee_slot() == slot);
                        call.zip(origin.as_function())
                            .is_some_and(|(call, callee)| must_hide_callee(self.module, call, callee))
                    };
                    let is_bitcast = old.operation() == Some(Opcode::BitCast) && old.operand(0) == origin;
                    is_bitcast && (origin.ty() != ty || hides_callee())
                }
                None => is_fresh && old.operand(0).ty() == self.integer_type(ty) && old.uses().nth(1).is_none(),
            };
        if is_fine {
            self.kept.insert(old);
            return old;
        }
        builder.cast(origin.unwrap_or_else(|| self.integer(old, user)), ty)
    }

    /// Erases the casts and GEPs that were replaced, and says whether there were any.
    fn erase(mut self, dissolved: &[(Instruction<'c>, Type<'c>)]) -> bool {
        let dissolved = dissolved.iter().map(|&(instruction, _)| instruction);
        let doomed: Vec<Instruction> = dissolved.filter(|old| !self.kept.contains(&old.value())).collect();
        let heir = |old: &Instruction<'c>| match self.form(old.value()) {
            Form::Origin(origin) if self.widths.converts(old.ty()) => origin,
            _ => self.integer(old.value(), *old),
        };
        let heirs: Vec<Value> = doomed.iter().map(heir).collect();
        self.edges.update_phis();
        if doomed.is_empty() {
            return false;
        }
        doomed.iter().zip(heirs).for_each(|(old, heir)| old.bequeath(heir));
        Instruction::erase_all(&doomed);
        // A round trip leaves its first half unused.
        let casts = self.kept.iter().chain(self.addresses.values());
        let unused = casts.filter(|cast| !cast.is_used() && !cast.is_used_by_metadata());
        Instruction::erase_all(&unused.filter_map(|cast| cast.as_instruction()).collect::<Vec<_>>());
        true
    }
}
