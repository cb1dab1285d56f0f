//! Why a query has no answer.

use crate::analysis::describe;
use crate::llvm::Value;
use crate::{Error, Module};

pub enum Problem<'c> {
    Foreign,
    NotCollected(Value<'c>),
    Obscured(Value<'c>, &'static str),
    Unmeasured(Value<'c>, &'static str),
}

impl<'c> Problem<'c> {
    pub fn into_error(self, module: &Module<'c>) -> Error {
        match self {
            Self::Foreign => Error::invalid("the pointer was not part of the function when that was analysed"),
            Self::NotCollected(value) => Error::refused(format!(
                "{} is not a pointer in a collected address space; the option `spaces` chooses those",
                describe(module, value)
            )),
            Self::Obscured(value, reason) => {
                Error::refused(format!("cannot infer the base of {}: it {reason}", describe(module, value)))
            }
            Self::Unmeasured(value, reason) => Error::refused(format!(
                "cannot infer the offset of {}: it {reason}, and Julia allows no `ptrtoint` of it",
                describe(module, value)
            )),
        }
    }
}
