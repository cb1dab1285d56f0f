//! How each pointer comes from others, exactly enough to make it again. `derivation` only says into which object.

use super::super::BasePointerOptions;
use super::super::derivation::{self, Derivation, NodeKind, Relation};
use super::super::options::is_julias;
use super::super::trace::BASE_TAG;
use crate::analysis::{Flow, behind_bitcasts, flow_of};
use crate::llvm::{Block, Call, Instruction, Opcode, Value, ValueKind};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

const IN_AGGREGATE: &str = "holds derived pointers in an aggregate";
const FROM_AGGREGATE: &str = "comes out of an aggregate that holds derived pointers";
const MARKED: &str = "is an intrinsic that marks a derived pointer";
const ADJUSTED: &str = "has an offset that is no sum of GEPs";
const UNTRACKED: &str = "has no tracked base";
const FORBIDDEN_CAST: &str = "is a cast that Julia does not allow";
const NULL_BASE: &str = "is a constant, whose base is null";

/// What the offsets are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To make pointers again. Any pointer can be a start.
    Splitting,
    /// To answer queries, so they count from the bases that `twins` gives.
    Measuring,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// `undef` or `poison`.
    Blank,
    /// Julia's null, which is the same in all its spaces.
    Null,
    /// Offsets count from here.
    Start,
    /// A cast from space 0 to one of Julia's.
    Ordinary,
    /// A call of `julia.gc_loaded`. Its one source is the owner.
    Owned,
    /// A load of array data. Its one source is the address.
    Loaded,
    Same,
    Gep,
    /// A phi or a select.
    Merge,
    Freeze,
    /// An instruction on lanes, or a constant vector.
    Lanes,
    /// A start if only bases enter it, and otherwise lost for this reason.
    Hidden(&'static str),
    /// Is derived by an offset that cannot be known.
    Lost(&'static str),
}

impl Step {
    /// Whether it does the same to bases and to offsets as it does to pointers.
    pub fn can_have_twins(self) -> bool {
        matches!(self, Self::Merge | Self::Freeze | Self::Lanes)
    }

    pub fn has_one_way_back(self) -> bool {
        matches!(self, Self::Same | Self::Gep)
    }

    /// Whether its value is made of the pointers that are its sources.
    pub fn passes_sources_on(self) -> bool {
        self.can_have_twins() || self.has_one_way_back() || matches!(self, Self::Hidden(_))
    }
}

/// A step with its sources. For one that can have twins, these are its operands from `first_source` on.
type Reading<'c> = (Step, SmallVec<[Value<'c>; 2]>);

pub fn first_source(value: Value) -> u32 {
    (value.operation() == Some(Opcode::Select)).into()
}

/// The lanes that a shuffle takes from neither operand.
pub fn undefined_lanes<'c>(value: Value<'c>) -> impl Iterator<Item = u32> + use<'c> {
    let shuffle = value.as_instruction().filter(|instruction| instruction.opcode() == Opcode::ShuffleVector);
    (0..).zip(shuffle.map_or(&[][..], Instruction::shuffle_mask)).filter(|&(_, &from)| from < 0).map(|(lane, _)| lane)
}

/// Julia loads its constants from variables, and casts them to space 10. The optimizer folds that cast away.
pub fn is_constant_object(pointer: Value) -> bool {
    /// Its runtime has these. Those that its compiler makes are marked.
    const UNMARKED: [&[u8]; 5] = [b"jl_nothing", b"jl_true", b"jl_false", b"jl_emptytuple", b"jl_emptysvec"];
    let holds_object = |variable: Value| {
        UNMARKED.iter().any(|name| variable.has_name(name))
            || variable.has_attachment(variable.ty().context().metadata_kind("julia.constgv"))
    };
    let load = Some(behind_bitcasts(pointer)).filter(|load| load.operation() == Some(Opcode::Load));
    let variable = load.map(|load| behind_bitcasts(load.operand(0))).filter(|slot| slot.kind() == ValueKind::Variable);
    pointer.ty().space().is_some() && variable.is_some_and(holds_object)
}

fn alone<'c>(step: Step) -> Reading<'c> {
    (step, SmallVec::new())
}

fn from_first(step: Step, value: Value<'_>) -> Reading<'_> {
    (step, smallvec![value.operand(0)])
}

pub struct Reader<'a, 'c> {
    pub options: &'a BasePointerOptions,
    pub purpose: Purpose,
    /// The blocks whose values count as blanks.
    pub dead: FxHashSet<Block<'c>>,
}

impl<'c> Reader<'_, 'c> {
    /// For pointers, vectors of them, and aggregates.
    pub fn read(&self, value: Value<'c>) -> Reading<'c> {
        if !self.dead.is_empty() && value.as_instruction().is_some_and(|own| self.dead.contains(&own.block())) {
            return alone(Step::Blank);
        }
        if value.ty().is_aggregate() {
            return self.of_aggregate(value);
        }
        let is_julia = self.options.is_julia;
        match (flow_of(value), value.as_instruction()) {
            _ if is_julia && value.ty().is_scalable() => {
                alone(Step::Lost("is a scalable vector, which Julia cannot root"))
            }
            (Flow::Blank, _) if value.kind() != ValueKind::Null => alone(Step::Blank),
            (Flow::Blank, _) => alone(if is_julia { Step::Null } else { Step::Start }),
            (Flow::Gep, _) if derivation::relation_of_gep(value) == Relation::Same => from_first(Step::Same, value),
            (Flow::Gep, _) => from_first(Step::Gep, value),
            (Flow::BitCast, _) if value.operand(0).ty().is_vector() == value.ty().is_vector() => {
                from_first(Step::Same, value)
            }
            (Flow::SpaceCast, _) if is_julia => self.of_julias_cast(value),
            (Flow::SpaceCast, _) if self.options.through_casts => from_first(Step::Same, value),
            (flow, Some(instruction)) => self.of_instruction(instruction, flow),
            (_, None) if value.kind() == ValueKind::Aggregate => (Step::Lanes, value.parts().collect()),
            (Flow::BitCast | Flow::Merge(_) | Flow::Lanes, None) => alone(Step::Lost("is an unusual expression")),
            (_, None) => self.start(value),
        }
    }

    fn start(&self, value: Value<'c>) -> Reading<'c> {
        let is_own_base = || self.options.global_bases && derivation::globals_under(value, self.options) == Some(value);
        alone(match self.purpose {
            Purpose::Splitting => Step::Start,
            Purpose::Measuring if self.options.is_array_data(value.ty()) => Step::Start,
            Purpose::Measuring if !self.options.can_be_base(value.ty()) => Step::Lost(UNTRACKED),
            Purpose::Measuring if value.is_constant() && !is_own_base() => Step::Lost(NULL_BASE),
            Purpose::Measuring => Step::Start,
        })
    }

    fn of_julias_cast(&self, cast: Value<'c>) -> Reading<'c> {
        let (source, options) = (cast.operand(0).ty(), self.options);
        let has_null_base = self.purpose == Purpose::Measuring && cast.is_constant();
        match source.scalar_space() {
            Some(0) if has_null_base || !options.can_be_base(cast.ty()) => alone(Step::Ordinary),
            _ if options.can_be_base(source) && options.may_cast_base_to(cast.ty()) => from_first(Step::Same, cast),
            _ if is_julias(source) => alone(Step::Lost(FORBIDDEN_CAST)),
            _ => self.start(cast),
        }
    }

    fn of_instruction(&self, instruction: Instruction<'c>, flow: Flow) -> Reading<'c> {
        let (value, options) = (instruction.value(), self.options);
        let is_tagged = || {
            instruction.has_attachments()
                && value.ty().space().is_some()
                && options.can_be_base(value.ty())
                && value.has_attachment(value.ty().context().metadata_kind(BASE_TAG))
        };
        if let Some(field) = (flow == Flow::Fields).then(|| inserted_field(instruction)).flatten() {
            return (Step::Same, smallvec![field]);
        }
        match flow {
            Flow::Merge(_) | Flow::Lanes | Flow::Fields if is_tagged() => alone(Step::Start),
            Flow::Merge(operands) => (Step::Merge, operands.map(|index| value.operand(index)).collect()),
            Flow::Freeze => from_first(Step::Freeze, value),
            Flow::BitCast | Flow::Lanes => {
                (Step::Lanes, value.operands().filter(|operand| operand.ty().scalar_space().is_some()).collect())
            }
            // Made again from what went in, the pointer would lose what the intrinsic says of it.
            Flow::Forwarded if self.purpose == Purpose::Splitting => from_first(Step::Hidden(MARKED), value),
            Flow::Forwarded => from_first(Step::Same, value),
            Flow::Adjusted => alone(Step::Lost(ADJUSTED)),
            _ if options.is_array_data(value.ty()) => of_array_data(instruction, options),
            _ => match derivation::of_instruction(instruction, options) {
                Derivation::From(source, _) if flow == Flow::SpaceCast => (Step::Same, smallvec![source]),
                Derivation::From(_, Relation::Base) => alone(Step::Start),
                Derivation::Start => self.start(value),
                _ if !options.can_be_base(value.ty()) => self.start(value),
                derivation if flow == Flow::Fields => hidden(value, derivation, FROM_AGGREGATE),
                derivation => hidden(value, derivation, "is made of bytes that hold a derived pointer"),
            },
        }
    }

    fn of_aggregate(&self, value: Value<'c>) -> Reading<'c> {
        let matters = |part: &Value| part.ty().is_aggregate() || self.options.collects(part.ty());
        match value.as_instruction() {
            Some(instruction) => hidden(value, derivation::of_instruction(instruction, self.options), IN_AGGREGATE),
            None => (Step::Hidden(IN_AGGREGATE), value.parts().filter(matters).collect()),
        }
    }
}

/// For an instruction whose sources are not followed.
fn hidden<'c>(value: Value<'c>, derivation: Derivation<'c>, reason: &'static str) -> Reading<'c> {
    match derivation {
        Derivation::Start | Derivation::Nowhere | Derivation::From(_, Relation::Base) => alone(Step::Start),
        Derivation::From(source, Relation::Same) => (Step::Hidden(reason), smallvec![source]),
        Derivation::From(_, Relation::Offset) => alone(Step::Lost(reason)),
        Derivation::Node(NodeKind::Lost(reason), _) => alone(Step::Lost(reason)),
        Derivation::Node(kind, operands) => {
            let reason = if let NodeKind::Opaque(own) = kind { own } else { reason };
            let sources = operands.into_iter().map(|index| value.operand(index));
            let may_be_pointer = |source: &Value| source.ty().scalar_space().is_some() || source.ty().is_aggregate();
            (Step::Hidden(reason), sources.filter(may_be_pointer).collect())
        }
    }
}

fn of_array_data<'c>(instruction: Instruction<'c>, options: &BasePointerOptions) -> Reading<'c> {
    let is_scalar = instruction.ty().space().is_some();
    let is_plain_load = instruction.opcode() == Opcode::Load && !instruction.is_volatile();
    let names_owner = |call: Call| {
        call.direct_callee().is_some_and(|callee| callee.has_name(derivation::GC_LOADED))
            && call.opcode() == Opcode::Call
            && call.argument_count() == 2
            && call.operand(0).ty().space().is_some()
            && options.can_be_base(call.operand(0).ty())
            && call.operand(1).ty().space() == Some(0)
            && !call.arguments().any(Value::is_swifterror)
            && !call.attributes().list().is_some_and(|list| list.has_type_attributes())
    };
    if is_scalar && is_plain_load && instruction.atomic_type().is_none() {
        let has_owner = options.may_cast_base_to(instruction.operand(0).ty());
        if has_owner { from_first(Step::Loaded, instruction.value()) } else { alone(Step::Start) }
    } else if is_scalar && instruction.as_call().is_some_and(names_owner) {
        from_first(Step::Owned, instruction.value())
    } else {
        alone(Step::Start)
    }
}

/// What an `extractvalue` takes out, if nothing but insertions lies between.
fn inserted_field(extraction: Instruction<'_>) -> Option<Value<'_>> {
    let insertion = |value: Value<'_>| value.operation() == Some(Opcode::InsertValue);
    let wholes =
        std::iter::successors(Some(extraction.operand(0)), |&whole| insertion(whole).then(|| whole.operand(0)));
    let insertions = wholes.take(derivation::LONGEST_SEARCH).filter(|&whole| insertion(whole));
    let path = extraction.field_path();
    let last = insertions.filter_map(Value::as_instruction).find(|other| path.starts_with(other.field_path()))?;
    (last.field_path() == path).then(|| last.operand(1))
}
