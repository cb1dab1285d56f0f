//! The tagged form: an address whose top bits name its memory. A global one has no tag, and keeps its bits.
//!
//! Each tag owns an eighth of all numbers, and address 0 lies in the middle of that. So the tag survives an offset that
//! leads below address 0, and also the copies of the sign that a CPU's addresses have in their top bits.

use super::form::{Form, number};
use super::memories::{Memories, Memory, TAG_BITS};
use crate::analysis::{Flow, flow_of};
use crate::llvm::{Arithmetic, Builder, Instruction, Type, Value};
use crate::rewrite::gep;

pub struct Tags<'a, 'c>(pub &'a Memories<'a, 'c>);

/// The number that stands for address 0 of a tagged memory, in a pointer of this many bits.
pub fn origin_of(memory: Memory, bits: u32) -> i128 {
    (2 * i128::from(memory.tag) + 1) << (bits - TAG_BITS - 1)
}

impl Tags<'_, '_> {
    fn bits_in(&self, space: u32) -> u32 {
        self.0.generic.target.pointer_layout(space).bits
    }
}

impl<'c> Form<'c> for Tags<'_, 'c> {
    fn number_for(&self, builder: Builder<'c>, pointer: Value<'c>, memory: Memory, ty: Type<'c>) -> Value<'c> {
        let (address, bits) = (builder.cast(pointer, ty), self.bits_in(self.0.generic.space));
        match Memories::is_tagged(memory) {
            true => builder.arithmetic(Arithmetic::Add, address, ty.integer(origin_of(memory, bits))),
            false => address,
        }
    }

    fn tag(&self, builder: Builder<'c>, generic: Value<'c>) -> Value<'c> {
        let (whole, bits) = (number(self.0, builder, generic), self.bits_in(self.0.generic.space));
        builder.arithmetic(Arithmetic::LShr, whole, whole.ty().integer((bits - TAG_BITS).into()))
    }

    fn pointer_in(&self, builder: Builder<'c>, generic: Value<'c>, memory: Memory) -> Value<'c> {
        if flow_of(generic) == Flow::SpaceCast && generic.operand(0).ty().scalar_space() == Some(memory.space) {
            return builder.cast(generic.operand(0), generic.ty().in_space(memory.space));
        }
        let (mut address, bits) = (number(self.0, builder, generic), self.bits_in(self.0.generic.space));
        // A narrower pointer drops those bits anyway.
        if Memories::is_tagged(memory) && self.bits_in(memory.space) >= bits - TAG_BITS {
            address = builder.arithmetic(Arithmetic::Sub, address, address.ty().integer(origin_of(memory, bits)));
        }
        builder.cast(address, generic.ty().in_space(memory.space))
    }

    fn is_null(&self, builder: Builder<'c>, generic: Value<'c>) -> Value<'c> {
        builder.equality(generic, generic.ty().null(), true)
    }

    fn offset(&self, gep: Instruction<'c>) -> Value<'c> {
        let (builder, ty) = (Builder::before(gep), self.0.integer_for(gep.ty()));
        let base = builder.spread(number(self.0, builder, gep.operand(0)), ty);
        let offset = gep::offset(self.0.generic.target.module(), gep, |index| index);
        builder.cast(offset.map_or(base, |offset| gep::advance(builder, base, offset, ty)), gep.ty())
    }

    /// A narrower mask leaves the bits above it as they are.
    fn mask(&self, call: Instruction<'c>) -> Value<'c> {
        let (builder, ty, narrow) = (Builder::before(call), self.0.integer_for(call.ty()), call.operand(1));
        let mut mask = builder.cast(narrow, ty);
        let index_bits = self.0.generic.target.pointer_layout(self.0.generic.space).index_bits;
        if Some(index_bits) < ty.scalar_bits() {
            mask = builder.arithmetic(Arithmetic::Or, mask, ty.high_bits(index_bits));
        }
        builder.cast(builder.arithmetic(Arithmetic::And, number(self.0, builder, call.operand(0)), mask), call.ty())
    }

    fn compare(&self, comparison: Instruction<'c>) -> Option<Value<'c>> {
        comparison.drop_flags();
        None
    }

    fn subtract(&self, _: Instruction<'c>) -> Option<Value<'c>> {
        None
    }
}
