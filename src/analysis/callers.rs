//! Who can call a function, and what relies on its signature.

use super::underlying_object;
use crate::graph::Reach;
use crate::llvm::{Call, Function, Module, Use, Value, ValueKind};

/// A place in these keeps a symbol alive, and is no use by the program.
pub const USED_LISTS: [&[u8]; 2] = [b"llvm.used", b"llvm.compiler.used"];

/// The attributes that make a parameter the caller's very stack slot. A direct call inherits them from its callee.
pub const STACK_SLOTS: [&str; 3] = ["swifterror", "inalloca", "preallocated"];

/// The verifier follows the arguments of these back to an alloca or a global, also through calls that return theirs.
const LOOK_THROUGH_CALLS: [&str; 6] = [
    "llvm.localescape",
    "llvm.localrecover",
    "llvm.gcroot",
    "llvm.stackprotector",
    "llvm.init.trampoline",
    "llvm.coro.id",
];

/// The calls that name the function with its own signature.
pub fn direct_calls(function: Function<'_>) -> impl Iterator<Item = Call<'_>> {
    function.uses().filter(move |&slot| function.is_called_by(slot)).filter_map(|slot| slot.user().as_call())
}

/// The calls of the intrinsics whose base name `is_wanted`.
pub fn intrinsic_calls<'c>(module: &Module<'c>, is_wanted: impl Fn(&str) -> bool) -> Vec<Call<'c>> {
    let is_one = |function: &Function| function.intrinsic().is_some_and(|intrinsic| is_wanted(intrinsic.base_name()));
    module.functions().filter(is_one).flat_map(direct_calls).collect()
}

/// The functions that an intrinsic calls, with arguments that the verifier compares with their parameters.
pub fn called_by_intrinsics<'c>(module: &Module<'c>) -> impl Iterator<Item = Function<'c>> + use<'c> {
    let forwarders = intrinsic_calls(module, |name| name == "llvm.amdgcn.call.whole.wave");
    forwarders.into_iter().filter_map(|call| call.operand(0).as_function())
}

/// The calls whose `returned` argument the verifier relies on.
pub fn calls_seen_through<'c>(module: &Module<'c>) -> Vec<Call<'c>> {
    let returns_an_argument = |call: &Call| {
        let holders = [Some(call.attributes()), call.callee().map(Function::attributes)];
        let mut indices = 0..call.argument_count() as usize;
        indices.any(|index| holders.iter().flatten().any(|holder| holder.parameter_has(index, "returned")))
    };
    let arguments =
        intrinsic_calls(module, |name| LOOK_THROUGH_CALLS.contains(&name)).into_iter().flat_map(Call::arguments);
    arguments.filter_map(|argument| underlying_object(argument).as_call()).filter(returns_an_argument).collect()
}

/// The functions whose signature an intrinsic relies on, in either of these two ways.
pub fn fixed_by_intrinsics<'c>(module: &Module<'c>) -> impl Iterator<Item = Function<'c>> + use<'c> {
    called_by_intrinsics(module).chain(calls_seen_through(module).into_iter().filter_map(Call::direct_callee))
}

/// Tells which functions are used other than by a direct call. Constants that hold many of them are searched once.
#[derive(Default)]
pub struct TakenAddresses<'c> {
    constants: Reach<Value<'c>>,
    counts_used_lists: bool,
}

impl<'c> TakenAddresses<'c> {
    /// By default a place in `llvm.used` and the like does not count, though inline asm or a loader may call such a function.
    pub fn with_used_lists() -> Self {
        Self { counts_used_lists: true, ..Self::default() }
    }

    /// Whether its direct calls in this module are all that can call it.
    pub fn sees_all_callers_of(&mut self, function: Function<'c>) -> bool {
        function.is_local() && !self.include(function)
    }

    /// Having the address of a block taken lets nobody call a function.
    pub fn include(&mut self, function: Function<'c>) -> bool {
        self.constants.from(function.value(), |constant, built_on_it| {
            built_on_it
                .extend(constant.constant_users().into_iter().filter(|user| user.kind() != ValueKind::BlockAddress));
            let lets_it_out = |slot: Use<'c>| match slot.user() {
                user if user.is_global() && user.has_name(b"llvm.global.annotations") => false,
                user if user.is_global() => {
                    self.counts_used_lists || !USED_LISTS.iter().any(|list| user.has_name(list))
                }
                user => !user.is_constant() && !constant.as_function().is_some_and(|callee| callee.is_called_by(slot)),
            };
            constant.uses().any(lets_it_out)
        })
    }
}

/// The function whose body a call is sure to run.
pub fn known_callee(call: Call<'_>) -> Option<Function<'_>> {
    call.direct_callee().filter(|callee| !callee.is_declaration() && !callee.is_interposable())
}
