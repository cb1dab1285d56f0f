//! What each kind of instruction or constant does to the pointers that pass through it.

use super::BasePointerOptions;
use super::options::is_julias;
use crate::analysis::{Flow, flow_of, trail};
use crate::graph::post_order;
use crate::llvm::{Call, Instruction, Opcode, Value, ValueKind};
use rustc_hash::FxHashMap;

/// A search for the origin of one lane or field gives up after this many instructions, and leaves it to a twin.
pub const LONGEST_SEARCH: usize = 256;

/// From Julia 1.11, this function ties array data to its owner.
pub const GC_LOADED: &[u8] = b"julia.gc_loaded";

/// How a value relates to the one that it comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Same,
    Offset,
    /// It is the base of the other.
    Base,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeKind {
    /// A phi or a select.
    Merge,
    /// Moves pointers between lanes or fields.
    Rearrangement,
    /// Nothing says where its inputs end up, so they must all be bases. Holds what to say if they are not.
    Opaque(&'static str),
    /// Is derived from a base that is out of reach. Holds the reason.
    Lost(&'static str),
}

pub enum Derivation<'c> {
    /// The value is a base.
    Start,
    /// The value points into no object.
    Nowhere,
    From(Value<'c>, Relation),
    /// The value depends on the pointers in these operands.
    Node(NodeKind, Vec<u32>),
}

/// For instructions that give pointers, or aggregates that may hold some.
pub fn of_instruction<'c>(instruction: Instruction<'c>, options: &BasePointerOptions) -> Derivation<'c> {
    let from_first = |relation| Derivation::From(instruction.operand(0), relation);
    match flow_of(instruction.value()) {
        Flow::Gep => from_first(relation_of_gep(instruction.value())),
        Flow::BitCast if instruction.operand(0).ty().is_vector() && !instruction.ty().is_vector() => {
            Derivation::Node(NodeKind::Rearrangement, vec![0])
        }
        Flow::BitCast | Flow::Freeze | Flow::Forwarded => from_first(Relation::Same),
        Flow::Adjusted => from_first(Relation::Offset),
        Flow::SpaceCast if options.is_julia && !is_julias(instruction.operand(0).ty()) => Derivation::Start,
        Flow::SpaceCast if options.is_julia => from_first(Relation::Offset),
        Flow::SpaceCast if options.sees_through_casts() => from_first(Relation::Same),
        Flow::SpaceCast => {
            before_round_trip(instruction).map_or(Derivation::Start, |source| Derivation::From(source, Relation::Same))
        }
        Flow::FromBytes => of_bytes(instruction),
        Flow::Merge(inputs) => Derivation::Node(NodeKind::Merge, inputs.collect()),
        Flow::Lanes => of_lanes(instruction, options),
        Flow::Fields => of_fields(instruction, options),
        Flow::Loaded { is_masked } if options.is_array_data(instruction.ty()) => of_array_data(instruction, is_masked),
        Flow::Loaded { .. } => instruction.as_call().map_or(Derivation::Start, |call| of_intrinsic(call, 1, options)),
        Flow::Opaque | Flow::Blank => instruction.as_call().map_or(Derivation::Start, |call| of_call(call, options)),
    }
}

/// Bytes from memory or from outside hold bases, as pointers from there do.
fn of_bytes(cast: Instruction) -> Derivation {
    let bytes = cast.operand(0);
    if bytes.operation() == Some(Opcode::PtrToBytes) && bytes.operand(0).ty() == cast.ty() {
        return Derivation::From(bytes.operand(0), Relation::Same);
    }
    let mut sources = vec![bytes];
    for position in 0..LONGEST_SEARCH {
        let Some(&source) = sources.get(position) else { return Derivation::Start };
        if source.operation() == Some(Opcode::PtrToBytes) {
            break;
        }
        if !comes_from_outside(source) || source.operation() == Some(Opcode::BitCast) {
            for operand in source.operands().filter(|part| part.ty().scalar().is_byte() || part.ty().is_aggregate()) {
                sources.extend((!sources.contains(&operand)).then_some(operand));
            }
        }
    }
    Derivation::Node(NodeKind::Lost("is made of bytes that may hold a derived pointer"), Vec::new())
}

fn of_lanes<'c>(instruction: Instruction<'c>, options: &BasePointerOptions) -> Derivation<'c> {
    match instruction.opcode() {
        Opcode::InsertElement => Derivation::Node(NodeKind::Rearrangement, vec![0, 1]),
        Opcode::ShuffleVector => of_shuffle(instruction),
        _ => origin_of_extraction(instruction, options).unwrap_or(Derivation::Node(NodeKind::Rearrangement, vec![0])),
    }
}

fn of_fields<'c>(instruction: Instruction<'c>, options: &BasePointerOptions) -> Derivation<'c> {
    if instruction.opcode() == Opcode::ExtractValue {
        let lost = NodeKind::Lost("is an untracked pointer from an aggregate that a phi or a select merges");
        let kind = if options.can_be_base(instruction.ty()) { NodeKind::Rearrangement } else { lost };
        return origin_of_field(instruction, options).unwrap_or(Derivation::Node(kind, vec![0]));
    }
    let field = instruction.operand(1).ty();
    let matters = options.collects(field) || (options.sees_through_casts() && field.scalar_space().is_some());
    if field.is_aggregate() || (matters && options.can_be_base(field)) {
        Derivation::Node(NodeKind::Rearrangement, vec![0, 1])
    } else {
        Derivation::From(instruction.operand(0), Relation::Same)
    }
}

/// Up to Julia 1.10 an array owns the data that its header points to.
fn of_array_data(load: Instruction, is_masked: bool) -> Derivation {
    let has_other_lanes = |call: Call| {
        let [mask, others] = [2, 1].map(|from_end| call.operand(call.argument_count() - from_end));
        !others.is_constant() && mask.as_signed_integer() != Some(-1)
    };
    if is_masked && load.as_call().is_some_and(has_other_lanes) {
        return Derivation::Node(
            NodeKind::Lost("is a masked load that mixes array data with other pointers"),
            Vec::new(),
        );
    }
    Derivation::From(load.operand(0), Relation::Offset)
}

pub fn relation_of_gep(gep: Value) -> Relation {
    if gep.operands().skip(1).all(|index| index.as_signed_integer() == Some(0)) {
        Relation::Same
    } else {
        Relation::Offset
    }
}

/// The pointer that casts alone have taken out of its space and, with `cast`, back into it.
fn before_round_trip(cast: Instruction<'_>) -> Option<Value<'_>> {
    let sources = trail(cast.operand(0), |flow| matches!(flow, Flow::SpaceCast | Flow::BitCast));
    let mut same_shape = sources.take_while(|source| source.ty().is_vector() == cast.ty().is_vector());
    same_shape.find(|source| source.ty().scalar_space() == cast.ty().scalar_space())
}

fn of_shuffle(shuffle: Instruction) -> Derivation {
    let lanes = shuffle.operand(0).ty().lanes() as i32;
    let is_read =
        |&operand: &u32| shuffle.shuffle_mask().iter().any(|&lane| lane >= 0 && lane / lanes == operand as i32);
    let read: Vec<u32> = [0, 1].into_iter().filter(is_read).collect();
    if read.is_empty() { Derivation::Nowhere } else { Derivation::Node(NodeKind::Rearrangement, read) }
}

fn of_call<'c>(call: Call<'c>, options: &BasePointerOptions) -> Derivation<'c> {
    match call.intrinsic_name() {
        "" if options.is_julia && call.callee().is_some_and(|callee| callee.has_name(GC_LOADED)) => {
            if call.argument_count() == 2 {
                Derivation::From(call.operand(0), Relation::Offset)
            } else {
                Derivation::Start
            }
        }
        "" => Derivation::Start,
        "llvm.experimental.gc.get.pointer.base" => Derivation::From(call.operand(0), Relation::Base),
        "llvm.experimental.gc.relocate" if call.operand(1) != call.operand(2) => {
            Derivation::Node(NodeKind::Lost("is a derived pointer that a statepoint has already relocated"), Vec::new())
        }
        _ => of_intrinsic(call, 0, options),
    }
}

/// For an intrinsic that may or may not pass on what its arguments from `first` on hold.
fn of_intrinsic<'c>(call: Call<'c>, first: u32, options: &BasePointerOptions) -> Derivation<'c> {
    let name = call.intrinsic_name();
    let is_collected = |&index: &u32| options.collects(call.operand(index).ty()) && !call.operand(index).is_constant();
    let mut inputs: Vec<u32> = (first..call.argument_count()).filter(is_collected).collect();
    if !inputs.is_empty() && options.collects(call.ty()) && !options.can_be_base(call.ty()) {
        return Derivation::Node(
            NodeKind::Lost("is an untracked pointer that an intrinsic makes from others"),
            Vec::new(),
        );
    }
    let on_lanes = name.contains("vector.") || name.ends_with("vp.splat");
    inputs.retain(|&index| on_lanes || call.operand(index).ty().is_vector());
    let kind = NodeKind::Opaque("is an intrinsic that may pass on lanes of derived pointers");
    if inputs.is_empty() { Derivation::Start } else { Derivation::Node(kind, inputs) }
}

/// Whether no instruction of the function has put pointers into this vector or aggregate.
fn comes_from_outside(value: Value) -> bool {
    let is_intrinsic = value.as_call().is_some_and(|call| call.intrinsic().is_some());
    !value.is_constant() && !is_intrinsic && matches!(flow_of(value), Flow::Opaque | Flow::Loaded { .. })
}

fn origin_of_extraction<'c>(extraction: Instruction<'c>, options: &BasePointerOptions) -> Option<Derivation<'c>> {
    let (vector, index) = (extraction.operand(0), extraction.operand(1));
    if vector.operation() == Some(Opcode::InsertElement) && vector.operand(2) == index && index.is_well_defined() {
        return Some(Derivation::From(vector.operand(1), Relation::Same));
    }
    origin_of_lane(vector, index.as_integer()?, options)
}

/// Gives `None` if only a twin can tell.
pub fn origin_of_lane<'c>(
    mut vector: Value<'c>,
    mut lane: u64,
    options: &BasePointerOptions,
) -> Option<Derivation<'c>> {
    let mut relation = Relation::Same;
    for _ in 0..LONGEST_SEARCH {
        if !vector.ty().is_vector() {
            return Some(Derivation::From(vector, relation));
        }
        if comes_from_outside(vector) {
            return (relation == Relation::Same && !options.is_array_data(vector.ty())).then_some(Derivation::Start);
        }
        let source = vector.as_instruction()?;
        vector = match source.opcode() {
            Opcode::InsertElement => source.operand(u32::from(source.operand(2).as_integer()? == lane)),
            Opcode::ShuffleVector => {
                let chosen = u64::try_from(*source.shuffle_mask().get(usize::try_from(lane).ok()?)?);
                let (Ok(chosen), lanes) = (chosen, u64::from(source.operand(0).ty().lanes())) else {
                    return Some(Derivation::Nowhere);
                };
                lane = chosen % lanes;
                source.operand((chosen / lanes) as u32)
            }
            Opcode::GetElementPtr => {
                relation = if relation == Relation::Same { relation_of_gep(vector) } else { relation };
                source.operand(0)
            }
            Opcode::BitCast | Opcode::Freeze => source.operand(0),
            _ => return None,
        };
    }
    None
}

fn origin_of_field<'c>(extraction: Instruction<'c>, options: &BasePointerOptions) -> Option<Derivation<'c>> {
    let (mut aggregate, mut path) = (extraction.operand(0), extraction.field_path().to_vec());
    for _ in 0..LONGEST_SEARCH {
        if path.is_empty() {
            return Some(Derivation::From(aggregate, Relation::Same));
        }
        if options.is_array_data(extraction.ty()) && matches!(flow_of(aggregate), Flow::Loaded { .. }) {
            return Some(Derivation::From(aggregate.operand(0), Relation::Offset));
        }
        if comes_from_outside(aggregate) {
            return Some(Derivation::Start);
        }
        let source = aggregate.as_instruction()?;
        aggregate = match source.opcode() {
            Opcode::InsertValue if path.starts_with(source.field_path()) => {
                path.drain(..source.field_path().len());
                source.operand(1)
            }
            Opcode::InsertValue if !source.field_path().starts_with(&path) => source.operand(0),
            Opcode::ExtractValue => {
                path = [source.field_path(), &path].concat();
                source.operand(0)
            }
            Opcode::Freeze => source.operand(0),
            _ => return None,
        };
    }
    None
}

/// The global under a constant, or for a vector or an aggregate the constant made of those under its parts.
pub fn globals_under<'c>(constant: Value<'c>, options: &BasePointerOptions) -> Option<Value<'c>> {
    let mut found = FxHashMap::<Value, Option<Value>>::default();
    for built in post_order([constant], Value::parts) {
        let base = match (built.kind(), built.expression_opcode()) {
            (_, Some(Opcode::AddrSpaceCast)) if !options.sees_through_casts() => Some(built),
            (_, Some(Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast)) => found[&built.operand(0)],
            (_, Some(Opcode::BytesToPtr)) => Some(built),
            (ValueKind::Aggregate, _) => {
                let base_of = |part: Value<'c>| match found[&part] {
                    None => part.ty().null(),
                    Some(base) if base.ty() == part.ty() => base,
                    Some(base) if base.ty().is_vector() == part.ty().is_vector() => {
                        base.constant_pointer_cast(part.ty())
                    }
                    Some(base) => base.constant_spread(part.ty()).constant_pointer_cast(part.ty()),
                };
                Some(built.rebuilt(built.ty(), None, &built.parts().map(base_of).collect::<Vec<_>>()))
            }
            _ => built.is_global().then_some(built),
        };
        found.insert(built, base);
    }
    found[&constant]
}
