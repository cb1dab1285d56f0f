//! What each kind of instruction or constant does to the pointers that pass through it.

use super::BasePointerOptions;
use crate::graph::post_order;
use crate::llvm::{Instruction, Opcode, Value, ValueKind};
use rustc_hash::FxHashMap;

/// A search for the origin of one lane or field gives up after this many instructions, and leaves it to a twin.
const LONGEST_SEARCH: usize = 256;

const JULIA_LOADED: u32 = 13;

/// How a value relates to the one that it comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Same,
    Offset,
    /// It is the base of the other.
    Base,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A phi or a select.
    Merge,
    /// Moves pointers between lanes or fields.
    Rearrangement,
    /// Nothing says where its inputs end up, so they must all be bases. Holds what to say if they are not.
    Opaque(&'static str),
    /// Is derived from a base that is out of reach. Holds the reason.
    Lost(&'static str),
}

pub enum Step<'c> {
    /// The value is a base.
    Start,
    /// The value points into no object.
    Nowhere,
    From(Value<'c>, Relation),
    /// The value depends on the pointers in these operands.
    Node(Role, Vec<u32>),
}

/// For instructions that give pointers, or aggregates that may hold some.
pub fn of_instruction<'c>(instruction: Instruction<'c>, options: &BasePointerOptions) -> Step<'c> {
    use Opcode::*;
    let from_first = |relation| Step::From(instruction.operand(0), relation);
    match instruction.opcode() {
        LLVMGetElementPtr => from_first(relation_of_gep(instruction.value())),
        LLVMBitCast if instruction.operand(0).ty().is_vector() && !instruction.ty().is_vector() => {
            Step::Node(Role::Rearrangement, vec![0])
        }
        LLVMBitCast | LLVMFreeze => from_first(Relation::Same),
        LLVMAddrSpaceCast if options.is_julia && !options.collects(instruction.operand(0).ty()) => Step::Start,
        LLVMAddrSpaceCast if options.is_julia => from_first(Relation::Offset),
        LLVMAddrSpaceCast if options.through_casts => from_first(Relation::Same),
        LLVMAddrSpaceCast => {
            before_round_trip(instruction).map_or(Step::Start, |source| Step::From(source, Relation::Same))
        }
        // Up to Julia 1.10 an array owns the data that its header points to.
        LLVMLoad if options.is_julia && instruction.ty().space() == Some(JULIA_LOADED) => from_first(Relation::Offset),
        LLVMPHI => Step::Node(Role::Merge, (0..instruction.operand_count()).collect()),
        LLVMSelect => Step::Node(Role::Merge, vec![1, 2]),
        LLVMInsertElement => Step::Node(Role::Rearrangement, vec![0, 1]),
        LLVMShuffleVector => of_shuffle(instruction),
        LLVMExtractElement => origin_of_extraction(instruction).unwrap_or(Step::Node(Role::Rearrangement, vec![0])),
        LLVMInsertValue => {
            let field = instruction.operand(1).ty();
            let matters = options.collects(field) || (options.through_casts && field.scalar_space().is_some());
            if field.is_aggregate() || (matters && options.can_be_base(field)) {
                Step::Node(Role::Rearrangement, vec![0, 1])
            } else {
                from_first(Relation::Same)
            }
        }
        LLVMExtractValue => origin_of_field(instruction).unwrap_or_else(|| {
            let lost = Role::Lost("is an untracked pointer from an aggregate that a phi or a select merges");
            Step::Node(if options.can_be_base(instruction.ty()) { Role::Rearrangement } else { lost }, vec![0])
        }),
        LLVMCall | LLVMInvoke => of_call(instruction, options),
        _ => Step::Start,
    }
}

fn relation_of_gep(gep: Value) -> Relation {
    if gep.operands().skip(1).all(|index| index.as_signed_integer() == Some(0)) {
        Relation::Same
    } else {
        Relation::Offset
    }
}

/// The pointer that casts alone have taken out of its space and, with `cast`, back into it.
fn before_round_trip(cast: Instruction<'_>) -> Option<Value<'_>> {
    let is_cast = |one: &Value| matches!(one.operation(), Some(Opcode::LLVMAddrSpaceCast | Opcode::LLVMBitCast));
    let sources = std::iter::successors(Some(cast.operand(0)), |one| is_cast(one).then(|| one.operand(0)));
    let mut same_shape = sources.take(LONGEST_SEARCH).take_while(|one| one.ty().is_vector() == cast.ty().is_vector());
    same_shape.find(|one| one.ty().scalar_space() == cast.ty().scalar_space())
}

fn of_shuffle(shuffle: Instruction) -> Step {
    let lanes = shuffle.operand(0).ty().lanes() as i32;
    let is_read =
        |&operand: &u32| shuffle.shuffle_mask().iter().any(|&lane| lane >= 0 && lane / lanes == operand as i32);
    let read: Vec<u32> = [0, 1].into_iter().filter(is_read).collect();
    if read.is_empty() { Step::Nowhere } else { Step::Node(Role::Rearrangement, read) }
}

fn of_call<'c>(call: Instruction<'c>, options: &BasePointerOptions) -> Step<'c> {
    let from_first = |relation| Step::From(call.operand(0), relation);
    match call.intrinsic_name().trim_start_matches("llvm.") {
        "" if options.is_julia && call.callee().is_some_and(|callee| callee.name() == b"julia.gc_loaded") => {
            if call.argument_count() == 2 { from_first(Relation::Offset) } else { Step::Start }
        }
        "experimental.gc.get.pointer.base" => from_first(Relation::Base),
        "launder.invariant.group" | "strip.invariant.group" | "ssa.copy" | "ptr.annotation" => {
            from_first(Relation::Same)
        }
        name if name == "ptrmask" || name.starts_with("preserve.") => from_first(Relation::Offset),
        "experimental.gc.relocate" if call.operand(1) != call.operand(2) => {
            Step::Node(Role::Lost("is a derived pointer that a statepoint has already relocated"), Vec::new())
        }
        "" => Step::Start,
        name => {
            // A gather's first operand only says where to load.
            let first = u32::from(name.ends_with(".gather"));
            let on_lanes = name.contains("vector.") || name.ends_with("vp.splat");
            let may_pass = |value: Value| {
                (on_lanes || value.ty().is_vector()) && options.collects(value.ty()) && !value.is_constant()
            };
            let inputs: Vec<u32> =
                (first..call.argument_count()).filter(|&index| may_pass(call.operand(index))).collect();
            let role = Role::Opaque("is an intrinsic that may pass on lanes of derived pointers");
            if inputs.is_empty() { Step::Start } else { Step::Node(role, inputs) }
        }
    }
}

/// Whether no instruction of the function has put pointers into this vector or aggregate.
fn comes_from_outside(value: Value) -> bool {
    use Opcode::*;
    let is_source = |one: Instruction| {
        matches!(one.opcode(), LLVMLoad | LLVMVAArg | LLVMAtomicCmpXchg | LLVMLandingPad | LLVMIntToPtr)
            || (one.is_call() && one.called_intrinsic().is_none())
    };
    value.kind() == ValueKind::Argument || value.as_instruction().is_some_and(is_source)
}

fn origin_of_extraction(extraction: Instruction) -> Option<Step> {
    let (vector, index) = (extraction.operand(0), extraction.operand(1));
    if vector.operation() == Some(Opcode::LLVMInsertElement) && vector.operand(2) == index && index.is_well_defined() {
        return Some(Step::From(vector.operand(1), Relation::Same));
    }
    origin_of_lane(vector, index.as_integer()?)
}

/// Gives `None` if only a twin can tell.
pub fn origin_of_lane(mut vector: Value, mut lane: u64) -> Option<Step> {
    let mut relation = Relation::Same;
    for _ in 0..LONGEST_SEARCH {
        if !vector.ty().is_vector() {
            return Some(Step::From(vector, relation));
        }
        if comes_from_outside(vector) {
            return (relation == Relation::Same).then_some(Step::Start);
        }
        let source = vector.as_instruction()?;
        vector = match source.opcode() {
            Opcode::LLVMInsertElement => source.operand(u32::from(source.operand(2).as_integer()? == lane)),
            Opcode::LLVMShuffleVector => {
                let chosen = u64::try_from(*source.shuffle_mask().get(usize::try_from(lane).ok()?)?);
                let (Ok(chosen), lanes) = (chosen, u64::from(source.operand(0).ty().lanes())) else {
                    return Some(Step::Nowhere);
                };
                lane = chosen % lanes;
                source.operand((chosen / lanes) as u32)
            }
            Opcode::LLVMGetElementPtr => {
                relation = if relation == Relation::Same { relation_of_gep(vector) } else { relation };
                source.operand(0)
            }
            Opcode::LLVMBitCast | Opcode::LLVMFreeze => source.operand(0),
            _ => return None,
        };
    }
    None
}

fn origin_of_field(extraction: Instruction) -> Option<Step> {
    let (mut aggregate, mut path) = (extraction.operand(0), extraction.field_path().to_vec());
    for _ in 0..LONGEST_SEARCH {
        if path.is_empty() {
            return Some(Step::From(aggregate, Relation::Same));
        }
        if comes_from_outside(aggregate) {
            return Some(Step::Start);
        }
        let source = aggregate.as_instruction()?;
        aggregate = match source.opcode() {
            Opcode::LLVMInsertValue if path.starts_with(source.field_path()) => {
                path.drain(..source.field_path().len());
                source.operand(1)
            }
            Opcode::LLVMInsertValue if !source.field_path().starts_with(&path) => source.operand(0),
            Opcode::LLVMExtractValue => {
                path = [source.field_path(), &path].concat();
                source.operand(0)
            }
            Opcode::LLVMFreeze => source.operand(0),
            _ => return None,
        };
    }
    None
}

/// The global under a constant, or for a vector or an aggregate the constant made of those under its parts.
pub fn globals_under<'c>(constant: Value<'c>, options: &BasePointerOptions) -> Option<Value<'c>> {
    let mut found = FxHashMap::<Value, Option<Value>>::default();
    for one in post_order([constant], Value::parts) {
        let base = match (one.kind(), one.expression_opcode()) {
            (_, Some(Opcode::LLVMAddrSpaceCast)) if !options.through_casts => Some(one),
            (_, Some(Opcode::LLVMGetElementPtr | Opcode::LLVMBitCast | Opcode::LLVMAddrSpaceCast)) => {
                found[&one.operand(0)]
            }
            (ValueKind::Aggregate, _) => {
                let base_of = |part: Value<'c>| match found[&part] {
                    None => part.ty().null(),
                    Some(base) if base.ty() == part.ty() => base,
                    Some(base) if base.ty().is_vector() == part.ty().is_vector() => {
                        base.constant_pointer_cast(part.ty())
                    }
                    Some(base) => base.constant_spread(part.ty()).constant_pointer_cast(part.ty()),
                };
                Some(one.rebuilt(one.ty(), None, &one.parts().map(base_of).collect::<Vec<_>>()))
            }
            _ => one.is_global().then_some(one),
        };
        found.insert(one, base);
    }
    found[&constant]
}
