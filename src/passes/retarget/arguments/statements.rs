//! What a function's debug info, or else its name, states of the types in its source.

use crate::graph::post_order;
use crate::llvm::{DebugType, Function};
use crate::targets::abi::NamedParameters;
use crate::targets::mangling::ParameterKind;
use rustc_hash::FxHashMap;

/// Of one argument or result.
#[derive(Clone, Copy)]
pub struct Statement {
    pub kind: ParameterKind,
    /// The bits of all the numbers, pointers and vectors in it, if it has no bit-field, base, union, empty part or
    /// alignment of its own.
    pub member_bits: Option<u64>,
    /// Whether it is known to have no destructor or copy constructor that keeps it in memory.
    pub is_trivial: bool,
}

pub struct Statements {
    pub result: Option<Statement>,
    /// Without those for `...`.
    pub arguments: Vec<Statement>,
    /// Whether `this` may come before the `arguments`.
    pub may_lack_this: bool,
}

impl Statements {
    pub fn has_long_double(&self) -> bool {
        self.result.iter().chain(&self.arguments).any(|stated| stated.kind == ParameterKind::LongDouble)
    }
}

impl From<ParameterKind> for Statement {
    fn from(kind: ParameterKind) -> Self {
        Self { kind, member_bits: None, is_trivial: false }
    }
}

impl From<NamedParameters> for Statements {
    fn from(named: NamedParameters) -> Self {
        let arguments = named.kinds.into_iter().map(Statement::from).collect();
        Self { result: named.result.map(Statement::from), arguments, may_lack_this: named.may_have_this }
    }
}

/// Reads each type of a module's debug info once.
#[derive(Default)]
pub struct DebugTypes<'c> {
    known: FxHashMap<DebugType<'c>, Statement>,
}

impl<'c> DebugTypes<'c> {
    pub fn of(&mut self, function: Function<'c>) -> Option<Statements> {
        let types = function.debug_signature();
        let (result, arguments) = types.split_first()?;
        let unread = |ty: &DebugType<'c>| !self.known.contains_key(ty);
        let held = |ty| parts_of(ty).into_iter().filter(unread).collect::<Vec<_>>();
        for ty in post_order(types.iter().flatten().copied().filter(unread), held) {
            self.known.insert(ty, self.read(ty));
        }
        Some(Statements {
            result: Some(result.map_or(ParameterKind::Void.into(), |ty| self.known[&ty])),
            arguments: arguments.iter().flatten().map(|ty| self.known[ty]).collect(),
            may_lack_this: false,
        })
    }

    fn read(&self, ty: DebugType<'c>) -> Statement {
        use ParameterKind::*;
        let known = |part: DebugType<'c>| self.known.get(&part).copied();
        let whole = |kind| Statement { kind, member_bits: Some(ty.bits()).filter(|&bits| bits > 0), is_trivial: true };
        // Only `void` is left out.
        let base = ty.base().map_or(Some(Void.into()), known).unwrap_or(Record.into());
        match ty.tag() {
            b"base_type" => whole(match (ty.encoding(), ty.name()) {
                (_, b"long double") => LongDouble,
                (b"float", _) | (_, b"char" | b"wchar_t") => Other,
                (b"signed" | b"unsigned", _) if ty.bits() > 64 => WideInteger,
                (b"signed" | b"signed_char", _) => Signed,
                (b"unsigned" | b"unsigned_char" | b"boolean" | b"UTF", _) => Unsigned,
                _ => Record,
            }),
            b"pointer_type" | b"reference_type" | b"rvalue_reference_type" | b"unspecified_type" => whole(Other),
            b"enumeration_type" if ty.base().is_none() => whole(Other),
            // clang states only an alignment that was asked for.
            b"member" if ty.is_bit_field() || ty.states_alignment() => Record.into(),
            tag if is_as_its_base(tag) => base,
            b"array_type" => {
                let length = ty.elements().try_fold(1u64, |all, range| all.checked_mul(range.count()?));
                let member_bits = length.zip(base.member_bits).and_then(|(length, each)| length.checked_mul(each));
                let lanes = length.filter(|_| ty.is_vector()).and_then(|length| length.try_into().ok());
                Statement { kind: lanes.map_or(Record, Vector), member_bits, is_trivial: true }
            }
            _ => {
                let mut members = parts_of(ty).into_iter().map(|member| known(member)?.member_bits);
                let sum = members.try_fold(0u64, |sum, bits| sum.checked_add(bits?));
                let member_bits = sum.filter(|&sum| sum > 0 && !ty.states_alignment());
                Statement { kind: Record, member_bits, is_trivial: ty.is_passed_by_value() }
            }
        }
    }
}

fn is_as_its_base(tag: &[u8]) -> bool {
    matches!(tag, b"member" | b"typedef" | b"const_type" | b"volatile_type" | b"restrict_type" | b"enumeration_type")
}

/// What a value of this type holds. That is nothing that it points to.
fn parts_of(ty: DebugType) -> Vec<DebugType> {
    let takes_room = |element: &DebugType| {
        matches!(element.tag(), b"member" | b"inheritance" | b"variant_part") && !element.is_static_member()
    };
    match ty.tag() {
        b"structure_type" | b"class_type" => ty.elements().filter(takes_room).collect(),
        tag if tag == b"array_type" || is_as_its_base(tag) => ty.base().into_iter().collect(),
        _ => Vec::new(),
    }
}
