//! Vulkan's pointers have no address. LLVM's back end turns an offset in bytes into one index, by dividing it by the
//! size of an array's element. It drops the remainder, and crashes on anything but such an array.

use super::super::web::{Facts, Id, Part, Parts, Step};
use crate::llvm::{GepStep, Module, Opcode, Value, ValueKind};

const NO_ELEMENT: &str = "may be no whole element of one array, and Vulkan has no other use for an offset in bytes";

/// For each vertex, why the back end could not follow its offset.
pub fn hindrances<'c>(module: &Module<'c>, parts: &Parts<'_, 'c>) -> Vec<Option<&'static str>> {
    let web = &parts.web;
    let is_element = |id: Id| {
        let Some(size) = parts.given(id, Part::Start).flatten().and_then(|start| element_size(module, start)) else {
            return false;
        };
        let is_whole = |GepStep { index, bytes, scalable }: GepStep| {
            let count = index.and_then(Value::as_signed_integer).unwrap_or(1);
            !scalable && (i128::from(count) * i128::from(bytes)) % i128::from(size) == 0
        };
        let gep = web[id].value.as_gep().filter(|_| web[id].step == Step::Gep);
        gep.is_none_or(|gep| gep.steps(module).into_iter().all(is_whole))
    };
    web.hand_on(|id| (web[id].facts.has_any(Facts::OFFSET) && !is_element(id)).then_some(NO_ELEMENT))
}

/// For a variable or a stack slot that is an array whose elements the back end can count.
fn element_size<'c>(module: &Module<'c>, start: Value<'c>) -> Option<u64> {
    let is_variable = start.kind() == ValueKind::Variable || start.operation() == Some(Opcode::Alloca);
    let array = start.stored_type().filter(|ty| is_variable && ty.is_aggregate() && !ty.is_struct())?;
    let element = array.subtypes()[0];
    // The back end leaves out the padding of a vector of three lanes.
    let is_countable = match element.is_vector() {
        true => element.lanes().is_power_of_two(),
        false => element.is_struct() || !element.is_aggregate(),
    };
    module.size_of(element).filter(|&size| is_countable && size > 0)
}
