//! The verifier asks more of a direct call than of one through a cast, or with another signature.

use crate::analysis::STACK_SLOTS;
use crate::llvm::{Builder, Call, Function, Module, Place};

const CONVERGENCE_TOKENS: [&[u8]; 3] = [
    b"llvm.experimental.convergence.entry",
    b"llvm.experimental.convergence.anchor",
    b"llvm.experimental.convergence.loop",
];

/// Keeps a call valid that a pass may have made direct. Call it once the callee has its new signature.
#[inline(never)]
pub fn settle_if_direct<'c>(module: &Module<'c>, call: Call<'c>) {
    let Some(callee) = call.callee() else { return };
    let is_direct = call.direct_callee().is_some();
    if inherits_convergence(module, call, callee) || (is_direct && must_stay_indirect(call, callee)) {
        call.callee_slot().set(Builder::before(*call).disguise(callee.value()));
    } else if is_direct && callee.has_debug_info() && !callee.is_declaration() && !call.has_location() {
        call.set_unknown_location();
    }
}

/// Whether `call` would be invalid if it named `callee`, with its own signature.
pub fn must_hide_callee<'c>(module: &Module<'c>, call: Call<'c>, callee: Function<'c>) -> bool {
    inherits_convergence(module, call, callee) || must_stay_indirect(call, callee)
}

fn must_stay_indirect(call: Call, callee: Function) -> bool {
    let inherits = |index: usize, name: &'static str| {
        callee.attributes().parameter_has(index, name) && !call.attributes().parameter_has(index, name)
    };
    let mut arguments = 0..call.argument_count() as usize;
    call.has_bundle("ptrauth") || arguments.any(|index| STACK_SLOTS.iter().any(|name| inherits(index, name)))
}

/// Where convergence is controlled by tokens, every convergent call needs one.
fn inherits_convergence<'c>(module: &Module<'c>, call: Call<'c>, callee: Function<'c>) -> bool {
    callee.attributes().has(Place::FUNCTION, "convergent")
        && !call.attributes().has(Place::FUNCTION, "convergent")
        && !call.has_bundle("convergencectrl")
        && CONVERGENCE_TOKENS.iter().any(|name| module.global_named(name).is_some_and(|maker| maker.is_used()))
}
