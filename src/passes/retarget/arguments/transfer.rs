//! Takes one value from the form in which it arrives to the form in which it goes on.

use crate::analysis::behind_casts;
use crate::llvm::{Builder, Function, Module, Type, Value};
use crate::targets::abi::{Indirection, Passing, Piece, members_of};

/// No instruction asks for more alignment than this.
const WIDEST_ACCESS: u64 = 64;

/// A value as one side of a call has it.
#[derive(Clone, PartialEq, Eq)]
pub struct Form<'c> {
    pub ty: Type<'c>,
    pub passing: Passing<'c>,
    /// `signext` or `zeroext`.
    pub extension: Option<&'static str>,
}

/// Where a value is on its way.
#[derive(Clone, Copy)]
pub enum Location<'c> {
    Register(Value<'c>),
    Memory(Address<'c>),
}

#[derive(Clone, Copy)]
pub struct Address<'c> {
    pub pointer: Value<'c>,
    pub alignment: u64,
    /// Whether nothing else reads or writes the memory.
    pub is_own: bool,
}

impl Address<'_> {
    fn alignment_at(self, offset: u64) -> u64 {
        self.alignment.min(1 << offset.trailing_zeros().min(32))
    }
}

/// Writes conversions at one place in a function.
#[derive(Clone, Copy)]
pub struct Transfer<'a, 'c> {
    pub module: &'a Module<'c>,
    pub function: Function<'c>,
    pub builder: Builder<'c>,
    pub stack: u32,
    pub generic: u32,
}

impl<'c> Transfer<'_, 'c> {
    /// Takes the `values` of one form, and gives those of another. With `needs_own`, an address is of memory that the
    /// receiver may write.
    pub fn convert(
        self,
        from: &Form<'c>,
        values: &[Value<'c>],
        is_own: bool,
        to: &Form<'c>,
        needs_own: bool,
    ) -> Vec<Value<'c>> {
        if from.ty == to.ty && from.passing == to.passing && (is_own || !needs_own || !is_indirect(to)) {
            return values.to_vec();
        }
        let location = self.receive(from, values, is_own, to.ty);
        match &to.passing {
            Passing::Direct { pieces, .. } => self.to_pieces(location, to, pieces),
            Passing::Indirect { .. } => {
                let fits = |address: &Address<'c>| (address.is_own || !needs_own) && self.can_stand_for(*address, to);
                let address = match location {
                    Location::Memory(address) if fits(&address) => address,
                    _ => self.spilled(location, to),
                };
                vec![self.as_argument(address, to)]
            }
        }
    }

    /// Gathers the `values` of a form into one of type `wanted`.
    pub fn receive(self, form: &Form<'c>, values: &[Value<'c>], is_own: bool, wanted: Type<'c>) -> Location<'c> {
        let location = match &form.passing {
            &Passing::Indirect { alignment, .. } => Location::Memory(self.address(values[0], alignment, is_own)),
            Passing::Direct { .. } if values.len() == 1 && can_reinterpret(values[0].ty(), form.ty) => {
                Location::Register(self.builder.cast(values[0], form.ty))
            }
            Passing::Direct { pieces, .. } => {
                let slot = self.slot_for(form);
                pieces.iter().zip(values).for_each(|(piece, &value)| self.store(value, slot, piece.offset));
                Location::Memory(slot)
            }
        };
        if wanted == form.ty { location } else { Location::Memory(self.with_other_pointers(location, form, wanted)) }
    }

    /// It looks behind a cast for the stack, so that what is there already needs no copy.
    pub fn address(self, pointer: Value<'c>, alignment: u64, is_own: bool) -> Address<'c> {
        let on_stack = Some(behind_casts(pointer)).filter(|origin| origin.ty().space() == Some(self.stack));
        Address { pointer: on_stack.unwrap_or(pointer), alignment, is_own }
    }

    /// Copies a struct member by member into one whose pointers are in other spaces.
    fn with_other_pointers(self, location: Location<'c>, form: &Form<'c>, wanted: Type<'c>) -> Address<'c> {
        let from = match location {
            Location::Memory(address) => address,
            Location::Register(_) => self.spilled(location, form),
        };
        let to = self.slot(wanted, self.module.alignment_of(wanted));
        for (old, new) in members_of(self.module, form.ty).into_iter().zip(members_of(self.module, wanted)) {
            self.store(self.builder.cast(self.load(old, from), new.ty), to, new.offset);
        }
        to
    }

    fn to_pieces(self, location: Location<'c>, form: &Form<'c>, pieces: &[Piece<'c>]) -> Vec<Value<'c>> {
        let address = match (location, pieces) {
            (Location::Register(value), [only]) if value.ty() == only.ty => return vec![value],
            (Location::Register(value), [only]) if can_reinterpret(value.ty(), only.ty) => {
                return vec![self.builder.cast(self.builder.freeze(value), only.ty)];
            }
            (Location::Memory(address), _) if self.extent(form) == self.size(form.ty) => address,
            _ => self.spilled(location, form),
        };
        pieces.iter().map(|&piece| self.load(piece, address)).collect()
    }

    /// Whether `address` may be passed for a value of `form`.
    pub fn can_stand_for(self, address: Address<'c>, form: &Form<'c>) -> bool {
        let Passing::Indirect { space, alignment, .. } = form.passing else { return false };
        address.alignment >= alignment && (space == self.generic || address.pointer.ty().space() == Some(space))
    }

    /// `address` with the type that an argument of `form` has.
    pub fn as_argument(self, address: Address<'c>, form: &Form<'c>) -> Value<'c> {
        self.builder.cast(address.pointer, argument_types(form)[0])
    }

    /// Writes a value of type `ty` to memory.
    pub fn write(self, location: Location<'c>, ty: Type<'c>, to: Address<'c>) {
        match location {
            // One part that is poison would spoil the others that share a piece with it.
            Location::Register(value) => self.store(self.builder.freeze(value), to, 0),
            Location::Memory(from) => {
                self.builder.copy(to.pointer, from.pointer, self.size(ty), to.alignment.min(from.alignment));
            }
        }
    }

    fn spilled(self, location: Location<'c>, form: &Form<'c>) -> Address<'c> {
        let slot = self.slot_for(form);
        self.write(location, form.ty, slot);
        slot
    }

    /// A new stack slot that has room for the value and for its pieces.
    pub fn slot_for(self, form: &Form<'c>) -> Address<'c> {
        let (extent, own_alignment) = (self.extent(form), self.module.alignment_of(form.ty));
        let bytes = || form.ty.context().integer_type(8).array_of(extent as u32);
        let alignment = match form.passing {
            // The IR may hide an `aligned` attribute, on which the callee relies. The size is a multiple of it.
            Passing::Indirect { kind: Indirection::Sret, alignment, .. } => {
                alignment.max(1 << (extent | WIDEST_ACCESS).trailing_zeros())
            }
            Passing::Indirect { alignment, .. } => alignment,
            Passing::Direct { .. } => 1,
        };
        self.slot(if extent > self.size(form.ty) { bytes() } else { form.ty }, alignment.max(own_alignment))
    }

    fn slot(self, ty: Type<'c>, alignment: u64) -> Address<'c> {
        let start = self.function.instructions().next().and_then(|first| first.builder_from_here());
        let pointer = start.expect("an entry block has room").alloca(ty, self.stack, alignment);
        Address { pointer, alignment, is_own: true }
    }

    /// The bytes that the value or its pieces cover.
    fn extent(self, form: &Form<'c>) -> u64 {
        let stored_size =
            |ty: Type<'c>| Some(ty.primitive_bits().div_ceil(8)).filter(|&bytes| bytes > 0).unwrap_or(self.size(ty));
        let pieces = if let Passing::Direct { pieces, .. } = &form.passing { &pieces[..] } else { &[] };
        pieces.iter().map(|piece| piece.offset + stored_size(piece.ty)).fold(self.size(form.ty), u64::max)
    }

    fn size(self, ty: Type<'c>) -> u64 {
        self.module.size_of(ty).unwrap_or(0)
    }

    fn load(self, piece: Piece<'c>, from: Address<'c>) -> Value<'c> {
        self.builder.load(piece.ty, self.builder.offset(from.pointer, piece.offset), from.alignment_at(piece.offset))
    }

    fn store(self, value: Value<'c>, to: Address<'c>, offset: u64) {
        self.builder.store(value, self.builder.offset(to.pointer, offset), to.alignment_at(offset));
    }
}

/// Whether a `bitcast` does it, or nothing.
fn can_reinterpret<'c>(from: Type<'c>, to: Type<'c>) -> bool {
    from == to || (from.primitive_bits() == to.primitive_bits() && from.primitive_bits() > 0)
}

pub fn is_indirect(form: &Form) -> bool {
    indirection(form).is_some()
}

pub fn indirection(form: &Form) -> Option<Indirection> {
    if let Passing::Indirect { kind, .. } = form.passing { Some(kind) } else { None }
}

/// The types of the values in which it travels.
pub fn argument_types<'c>(form: &Form<'c>) -> Vec<Type<'c>> {
    match &form.passing {
        Passing::Direct { pieces, .. } => pieces.iter().map(|piece| piece.ty).collect(),
        &Passing::Indirect { space, .. } => vec![form.ty.pointer_in(space)],
    }
}
