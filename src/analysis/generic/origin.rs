//! What is known of one generic pointer.

use crate::analysis::{Flow, Source, flow_of, is_in_object, may_wrap, trail};
use crate::llvm::{Function, Gep, Value, ValueKind};
use crate::targets::{Generic, Role, has_kernel_convention};

/// The attachment of a cast whose operand has been narrowed, and may be the generic null.
pub const MAY_BE_NULL: &str = "narrowed.null";

/// Whether a pointer may come from null.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nullness {
    Never,
    Exact,
    /// With an offset that need not be in bounds, which makes it a number.
    Offset,
}

/// `Source::Space` of the generic space itself stands for the stack or the code of a target that keeps them there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    pub source: Source,
    pub null: Nullness,
    /// Whether it surely points into an object, such as a variable or an alloca. Any other pointer may have been null before its cast.
    pub is_object: bool,
}

/// Why a pointer is the first on its way to be `Mixed`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause<'c> {
    Met(u32, u32),
    /// The same, for a parameter of a function that was not copied.
    CallersDisagree(u32, u32),
    /// It points into this space, and the text says what keeps it generic.
    Unfit(u32, &'static str),
    ReturnedBy(Function<'c>),
    Hidden(&'static str),
}

pub const NUMBER: Cause = Cause::Hidden("is made from a number");

impl Origin {
    pub const UNDEFINED: Self = Self { source: Source::Nothing, null: Nullness::Never, is_object: true };
    pub const NULL: Self = Self { source: Source::Nothing, null: Nullness::Exact, is_object: false };
    pub const MIXED: Self = Self { source: Source::Mixed, null: Nullness::Offset, is_object: false };

    pub fn of_space(space: u32) -> Self {
        Self { source: Source::Space(space), null: Nullness::Never, is_object: true }
    }

    /// For a pointer that was made in `space`, and may be null there.
    pub fn of_host(space: u32) -> Self {
        Self { is_object: false, ..Self::of_space(space) }
    }

    pub fn or(self, other: Self) -> Self {
        match self.source.or(other.source) {
            Source::Mixed => Self::MIXED,
            source => Self { source, null: self.null.max(other.null), is_object: self.is_object && other.is_object },
        }
    }

    pub fn may_be_null(self) -> bool {
        self.null != Nullness::Never
    }

    pub fn may_be_number(self) -> bool {
        self.null == Nullness::Offset
    }

    /// Whether it is only ever null or undefined, so that any null can take its place.
    pub fn is_blank(self) -> bool {
        self.source == Source::Nothing
    }

    /// The space that the pointer gets.
    pub fn space(self, generic: Generic) -> u32 {
        match self.source {
            Source::Nothing => generic.space_of_blanks(),
            Source::Space(space) => space,
            Source::Mixed => generic.space,
        }
    }

    /// The origin of a cast to the generic space.
    pub fn of_cast<'c>(cast: Value<'c>, generic: Generic<'_, 'c>) -> Result<Self, Cause<'c>> {
        let pointer = cast.operand(0);
        let space = pointer.ty().scalar_space().expect("a cast takes pointers");
        let is_cast_of_null =
            || pointer.is_constant() && flow_of(pointer) == Flow::SpaceCast && pointer.operand(0) == cast.ty().null();
        if is_cast_of_null() || (pointer.kind() == ValueKind::Null && generic.has_plain_null(space)) {
            Ok(Self::NULL)
        } else if generic.can_narrow_to(space) {
            let is_noted =
                !generic.has_same_null(space) && cast.has_attachment(cast.ty().context().metadata_kind(MAY_BE_NULL));
            if is_noted && generic.cast_loses_null(space) {
                return Err(Cause::Unfit(space, "it may be null, and has been cast back with a guard for that"));
            }
            let null = if is_noted { Nullness::Exact } else { Nullness::Never };
            Ok(Self {
                source: Source::Space(space),
                null,
                is_object: is_in_object(pointer) || is_local_buffer(generic, pointer),
            })
        } else {
            Err(Cause::Unfit(space, "that space is no plain memory that a generic pointer covers"))
        }
    }

    /// For a constant pointer, or a vector of them.
    pub fn of_constant<'c>(constant: Value<'c>, generic: Generic<'_, 'c>) -> Result<Self, Cause<'c>> {
        if constant.kind() != ValueKind::Aggregate {
            return Self::of_lane(constant.splat_value().unwrap_or(constant), generic);
        }
        constant.parts().try_fold(Self::UNDEFINED, |known, lane| {
            let lane = Self::of_lane(lane, generic)?;
            match (known.source, lane.source) {
                (Source::Space(first), Source::Space(second)) if first != second => Err(Cause::Met(first, second)),
                _ => Ok(known.or(lane)),
            }
        })
    }

    /// For a constant pointer whose bits are kept, so that no offset in it may wrap around.
    pub fn of_fixed<'c>(pointer: Value<'c>, generic: Generic<'_, 'c>) -> Self {
        let is_inside = trail(pointer, Flow::only_offsets).all(|step| !may_wrap(generic.target.module(), step));
        Self::of_constant(pointer, generic).ok().filter(|_| is_inside).unwrap_or(Self::MIXED)
    }

    fn of_lane<'c>(constant: Value<'c>, generic: Generic<'_, 'c>) -> Result<Self, Cause<'c>> {
        let start = trail(constant, Flow::only_offsets).last().unwrap_or(constant);
        let origin = match start.kind() {
            ValueKind::Null => Self::NULL,
            ValueKind::Undef | ValueKind::Poison => Self::UNDEFINED,
            ValueKind::Function | ValueKind::BlockAddress | ValueKind::SymbolWrapper => {
                Self { is_object: false, ..Self::of_space(generic.space) }
            }
            _ if start.is_global() => {
                return Err(Cause::Hidden("is in the generic space; `move-globals` gives it another"));
            }
            _ if flow_of(start) == Flow::SpaceCast => Self::of_cast(start, generic)?,
            _ => return Err(NUMBER),
        };
        if origin.is_blank() && start != constant { Err(NUMBER) } else { Ok(origin) }
    }
}

/// Whether it points into what the runtime sets aside for a kernel's parameter in local memory, which is never null.
fn is_local_buffer(generic: Generic, pointer: Value) -> bool {
    let is_launched = |kernel: Function| has_kernel_convention(kernel) && !kernel.is_used();
    let mut steps = trail(pointer, Flow::only_offsets).take_while(|step| step.as_gep().is_none_or(Gep::is_inbounds));
    pointer.ty().space().is_some_and(|space| generic.target.role(space) == Role::Local)
        && steps.any(|step| step.kind() == ValueKind::Argument && is_launched(step.function()))
}
