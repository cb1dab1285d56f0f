//! The tagged form: an address whose top bits name its memory. A global one has no tag, and keeps its bits.
//!
//! Each tag owns an eighth of all numbers, and address 0 lies in the middle of that. So the tag survives an offset that
//! leads below address 0, and also the copies of the sign that a CPU's addresses have in their top bits.
//!
//! An address may have its own use for its top four bits, as on Android's heap or in AMDGPU's window on local memory.
//! Those bits are *parked* in bits 52 to 55, which such an address has free, and it goes to the lower half of the eighth.
//! Which addresses a module meets is not known here, since it may go on to any target.

use super::form::{Form, number};
use super::memories::{Memories, Memory};
use crate::analysis::{Flow, flow_of};
use crate::llvm::{Arithmetic, Builder, Instruction, Type, Value};
use crate::rewrite::gep;
use crate::targets::tags::{TAG_BITS, origin_of};

pub struct Tags<'a, 'c>(pub &'a Memories<'a, 'c>);

/// The bits that may be parked, and how far down they go.
const TOP_BITS: u32 = TAG_BITS + 1;
const PARKING_DISTANCE: u32 = 8;

/// Addresses as far as this below 0 count as having no top bits of their own.
const BELOW_ZERO: i128 = 1 << 47;

impl<'c> Tags<'_, 'c> {
    fn bits(&self) -> u32 {
        self.0.generic.target.pointer_layout(self.0.generic.space).bits
    }

    /// Parks the top bits of `number` if it is an address, and fetches them if it `is_parked`. Most have none, and stay.
    fn move_top_bits(&self, builder: Builder<'c>, number: Value<'c>, is_parked: bool) -> Value<'c> {
        let (ty, top) = (number.ty(), self.bits() - TOP_BITS);
        let with = |operation, left, right: i128| builder.arithmetic(operation, left, ty.integer(right));
        let raised = with(Arithmetic::Add, number, BELOW_ZERO);
        let above = with(Arithmetic::LShr, raised, top.into());
        let (moved, direction) = match is_parked {
            true => {
                let parked = with(Arithmetic::LShr, raised, (top - PARKING_DISTANCE).into());
                (with(Arithmetic::And, parked, (1 << TOP_BITS) - 1), Arithmetic::Add)
            }
            false => (above, Arithmetic::Sub),
        };
        let distance = with(Arithmetic::Mul, moved, (1 << top) - (1 << (top - PARKING_DISTANCE)));
        let changed = builder.arithmetic(direction, number, with(Arithmetic::Add, distance, 1 << top));
        builder.select(builder.equality(above, ty.null(), true), number, changed)
    }
}

impl<'c> Form<'c> for Tags<'_, 'c> {
    fn number_for(&self, builder: Builder<'c>, pointer: Value<'c>, memory: Memory, ty: Type<'c>) -> Value<'c> {
        let address = builder.cast(pointer, ty);
        if !Memories::is_tagged(memory) {
            return address;
        }
        let origin = ty.integer(origin_of(memory.tag, self.bits()));
        builder.arithmetic(Arithmetic::Add, self.move_top_bits(builder, address, false), origin)
    }

    fn tag(&self, builder: Builder<'c>, generic: Value<'c>) -> Value<'c> {
        let (whole, bits) = (number(self.0, builder, generic), self.bits());
        builder.arithmetic(Arithmetic::LShr, whole, whole.ty().integer((bits - TAG_BITS).into()))
    }

    fn pointer_in(&self, builder: Builder<'c>, generic: Value<'c>, memory: Memory) -> Value<'c> {
        if flow_of(generic) == Flow::SpaceCast && generic.operand(0).ty().scalar_space() == Some(memory.space) {
            return builder.cast(generic.operand(0), generic.ty().in_space(memory.space));
        }
        let mut address = number(self.0, builder, generic);
        if Memories::is_tagged(memory) {
            let origin = address.ty().integer(origin_of(memory.tag, self.bits()));
            address = self.move_top_bits(builder, builder.arithmetic(Arithmetic::Sub, address, origin), true);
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
