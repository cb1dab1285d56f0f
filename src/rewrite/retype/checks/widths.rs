//! The places where the verifier ties an integer type, an operation or a size to the width of a pointer.

use super::Checks;
use crate::Error;
use crate::graph::post_order;
use crate::llvm::{AttributeKind, Attributes, Function, Opcode, PointerLayout, Type, Value, ValueKind, version};
use rustc_hash::FxHashMap;

/// The attributes whose type must be smaller than `HUGE` bytes.
const COPIED: [&str; 4] = ["byval", "byref", "inalloca", "preallocated"];
const HUGE: u64 = 1 << 32;

/// The size and the alignment of each type once it is mapped, in bytes.
type Sizes<'c> = FxHashMap<Type<'c>, (u64, u64)>;

impl<'c> Checks<'_, '_, 'c> {
    /// The layouts before and after, if the pointers of `space` change.
    pub(super) fn relaid(&self, space: u32) -> Option<(PointerLayout, PointerLayout)> {
        let (old, new) = (self.module.pointer_layout(space), self.module.pointer_layout(self.spaces.get(space)));
        ((old.bits, old.index_bits, old.align_bytes) != (new.bits, new.index_bits, new.align_bytes))
            .then_some((old, new))
    }

    pub(super) fn widths(&mut self, constants: &[Value<'c>]) -> Result<(), Error> {
        if self.spaces.all_moves().all(|(from, _)| self.relaid(from).is_none()) {
            return Ok(());
        }
        let globals = self.module.globals().map(|global| global.value());
        let instructions = self.module.instructions().map(|instruction| *instruction);
        let mut sizes = Sizes::default();
        for value in globals.chain(instructions).chain(constants.iter().copied()) {
            let holder = value.as_function().map(Function::attributes).or_else(|| Some(value.as_call()?.attributes()));
            let problem = self.width_problem(value).or_else(|| self.variable_problem(value, &mut sizes));
            if let Some((space, reason)) = problem.or_else(|| self.size_problem(holder?, &mut sizes)) {
                return Err(self.invalid_move(space, value, reason));
            }
        }
        Ok(())
    }

    fn width_problem(&self, value: Value<'c>) -> Option<(u32, &'static str)> {
        let new_index = |ty: Type| {
            ty.scalar_space()
                .filter(|&space| self.relaid(space).is_some_and(|(old, new)| old.index_bits != new.index_bits))
        };
        let new_size = |space| self.relaid(space).filter(|(old, new)| old.bits != new.bits).map(|_| space);
        if value.operation() == Some(Opcode::PtrToAddr) {
            return Some((new_index(value.operand(0).ty())?, "is a `ptrtoaddr` to the old address width"));
        }
        let Some(instruction) = value.as_instruction() else {
            let is_absolute = value.has_attachment(self.module.context().metadata_kind("absolute_symbol"));
            let space = new_size(value.ty().space().filter(|_| is_absolute)?)?;
            return Some((space, "has an `!absolute_symbol` range of the old width"));
        };
        if let Some(space) = instruction.atomic_type().and_then(Type::scalar_space) {
            let (_, new) = self.relaid(space)?;
            return (new.bits < 8 || !new.bits.is_power_of_two())
                .then_some((space, "cannot be atomic at the new size"));
        }
        match instruction.intrinsic_name() {
            "llvm.ptrmask" if version::CHECKS_PTRMASK_WIDTH => {
                Some((new_index(value.ty())?, "has a mask of the old index width"))
            }
            "llvm.get.dynamic.area.offset" if version::CHECKS_DYNAMIC_AREA_WIDTH => {
                Some((new_size(self.target.stack_space())?, "has the width of the old stack pointer"))
            }
            _ => None,
        }
    }

    fn variable_problem(&mut self, value: Value<'c>, sizes: &mut Sizes<'c>) -> Option<(u32, &'static str)> {
        let ty =
            value.stored_type().filter(|_| version::CHECKS_VARIABLE_SIZES && value.kind() == ValueKind::Variable)?;
        let space = value.ty().space()?;
        let room = 1u64.checked_shl(self.module.pointer_layout(self.spaces.get(space)).index_bits)?;
        if self.new_size(ty, sizes).0 < room {
            return None;
        }
        let moved = self.relaid(space).map(|_| space).or_else(|| self.relaid_space_in(ty))?;
        Some((moved, "would be too large for its address space"))
    }

    fn size_problem(&mut self, holder: Attributes<'c>, sizes: &mut Sizes<'c>) -> Option<(u32, &'static str)> {
        let mut copied = holder.list().map_or(Vec::new(), |list| list.type_attributes());
        copied.retain(|attribute| COPIED.map(AttributeKind::named).contains(&attribute.kind));
        for ty in copied.into_iter().map(|attribute| attribute.ty) {
            if version::CHECKS_COPIED_SIZES && self.new_size(ty, sizes).0 >= HUGE {
                return Some((self.relaid_space_in(ty)?, "would take an argument of 4 GiB or more"));
            }
        }
        let call = holder.as_call().filter(|call| call.intrinsic().is_none())?;
        let limit = version::MAX_ARGUMENT_ALIGNMENT?;
        for &ty in call.signature().subtypes().iter().filter(|ty| ty.is_vector() || ty.is_aggregate()) {
            if self.new_size(ty, sizes).1 > limit {
                return Some((self.relaid_space_in(ty)?, "would pass a value whose alignment is too large"));
            }
        }
        None
    }

    fn relaid_space_in(&self, ty: Type<'c>) -> Option<u32> {
        let parts = post_order([ty], Type::parts);
        parts.into_iter().filter_map(Type::scalar_space).find(|&space| self.relaid(space).is_some())
    }

    fn new_size(&mut self, root: Type<'c>, sizes: &mut Sizes<'c>) -> (u64, u64) {
        for ty in post_order([root], |ty| ty.parts().filter(|part| !sizes.contains_key(part))) {
            let size = if ty.is_struct() {
                let (mut end, mut strictest) = (0u64, 1);
                for (size, alignment) in ty.parts().map(|field| sizes[&field]) {
                    let alignment = if ty.is_packed() { 1 } else { alignment };
                    (end, strictest) = (padded(end, alignment).saturating_add(size), strictest.max(alignment));
                }
                (padded(end, strictest), strictest)
            } else if ty.is_aggregate() {
                let (size, alignment) = sizes[&ty.subtypes()[0]];
                (size.saturating_mul(ty.length()), alignment)
            } else {
                self.module.size_and_alignment(self.types.get(ty))
            };
            sizes.insert(ty, size);
        }
        sizes[&root]
    }
}

fn padded(size: u64, alignment: u64) -> u64 {
    size.checked_next_multiple_of(alignment).unwrap_or(u64::MAX)
}
