//! Says which pointers stay generic, and why.

use crate::analysis::generic::Cause;
use crate::llvm::{Call, Function, Instruction, Opcode, Value};
use crate::{GenericPointer, Module};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(PartialEq, Eq, Hash)]
pub enum Reason<'c> {
    /// Its space is not known.
    Unknown(Cause<'c>),
    /// It points into this space, and is cast back.
    Needed(u32, Box<Self>),
    PassedTo(Function<'c>),
    Text(&'static str),
}

#[derive(PartialEq, Eq, Hash)]
pub struct Leftover<'c> {
    pub function: Function<'c>,
    pub value: Value<'c>,
    /// What gives the source line.
    pub place: Value<'c>,
    pub reason: Reason<'c>,
}

impl<'c> Reason<'c> {
    /// For a user that needs a generic pointer.
    pub fn of_use(user: Instruction<'c>) -> Self {
        user.as_call().and_then(Call::callee).map(Self::PassedTo).unwrap_or(Self::Text(match user.opcode() {
            Opcode::Store | Opcode::AtomicRMW | Opcode::AtomicCmpXchg => "is stored in memory that others may read",
            Opcode::PtrToInt | Opcode::PtrToAddr | Opcode::PtrToBytes => "is turned into a number",
            Opcode::ICmp => "is compared in a way that needs its generic value",
            Opcode::AddrSpaceCast => "is cast to another space",
            Opcode::Ret => "is returned by a function that has to keep its type",
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => "is used by an indirect call or by inline asm",
            _ => "is used by an operation that is not followed",
        }))
    }

    fn function(&self) -> Option<Function<'c>> {
        match self {
            Self::Unknown(Cause::ReturnedBy(function)) | Self::PassedTo(function) => Some(*function),
            Self::Needed(_, reason) => reason.function(),
            _ => None,
        }
    }

    /// `function` is how the IR spells `self.function()`.
    fn text(&self, function: &str) -> String {
        match self {
            Self::Unknown(Cause::Met(first, second)) => {
                format!("may point into space {} or space {}", first.min(second), first.max(second))
            }
            Self::Unknown(Cause::CallersDisagree(first, second)) => {
                format!(
                    "gets space {} and space {} from callers that share the function",
                    first.min(second),
                    first.max(second)
                )
            }
            Self::Unknown(Cause::Unfit(space, reason)) => format!("points into space {space}, but {reason}"),
            Self::Unknown(Cause::ReturnedBy(_)) => format!("is the result of {function}"),
            Self::Unknown(Cause::Hidden(text)) | Self::Text(text) => (*text).into(),
            Self::Needed(space, reason) => format!("points into space {space}, but {}", reason.text(function)),
            Self::PassedTo(_) => format!("is passed to {function}"),
        }
    }
}

/// Names the values as they are before the pass.
pub fn describe<'a, 'c: 'a>(
    module: &Module<'c>,
    leftovers: impl Iterator<Item = &'a Leftover<'c>>,
) -> Vec<GenericPointer> {
    let mut seen = FxHashSet::default();
    let leftovers: Vec<&Leftover> = leftovers.filter(|&leftover| seen.insert(leftover)).collect();
    let named = |leftover: &&Leftover<'c>| {
        [Some(leftover.value), Some(leftover.function.value()), leftover.reason.function().map(Function::value)]
    };
    let values: Vec<Value> = leftovers.iter().flat_map(named).flatten().collect();
    let names: FxHashMap<Value, String> =
        values.iter().copied().zip(if values.is_empty() { Vec::new() } else { module.spell(&values) }).collect();
    let described = leftovers.iter().map(|&Leftover { function, value, place, reason }| GenericPointer {
        function: names[&function.value()].clone(),
        value: if *value == function.value() { "the result".into() } else { names[value].clone() },
        reason: reason.text(reason.function().map_or("", |function| &names[&function.value()])),
        location: place.source_line().or_else(|| function.source_line()),
    });
    described.collect()
}

/// For a refusal.
pub fn first_few(pointers: &[GenericPointer]) -> String {
    const LISTED: usize = 10;
    let mut lines: Vec<String> = pointers.iter().take(LISTED).map(ToString::to_string).collect();
    lines.extend(pointers.get(LISTED).map(|_| format!("and {} more", pointers.len() - LISTED)));
    lines.join("; ")
}
