//! Gives the indirect callers of a function a wrapper with the signature that they know.
//!
//! ```text
//! @table = constant ptr @bump        =>    @table = constant ptr @bump.as0
//! define void @bump(ptr %cell)             define void @bump.as0(ptr %cell) { call void @bump(ptr %cell) ... }
//! ```
//!
//! The wrapper's call is a direct one, so the move then updates it like any other.

use crate::analysis::STACK_SLOTS;
use crate::analysis::{USED_LISTS, direct_calls};
use crate::graph::post_order;
use crate::llvm::{AttributeList, AttributeSet, Call, Function, Global, Module, Place, Use, Value, ValueKind};
use crate::rewrite::claims::{Change, revise_everywhere, revise_whole};
use crate::rewrite::replace_symbols;
use crate::targets::has_callable_convention;
use rustc_hash::FxHashSet;

/// Marks a wrapper, whose parameters never move.
const MARK: &str = "keeps-old-spaces";

/// These intrinsics speak of the very function that they name.
const NAME_A_BODY: [&str; 3] = ["llvm.localrecover", "llvm.eh.recoverfp", "llvm.coro.id"];

pub fn is_wrapper(function: Function) -> bool {
    function.string_attribute(MARK).is_some()
}

/// Why no wrapper can stand in for `function`, if none can. `declarations_move` says that other modules change theirs.
pub fn obstacle(function: Function, declarations_move: bool) -> Option<&'static str> {
    let has_parameter =
        |name| function.arguments().any(|one| function.attributes().parameter_has(one.argument_index(), name));
    let needs_the_function = |slot: Use| match slot.user().as_call() {
        Some(call) => {
            !function.is_called_by(slot)
                && (call.has_bundle("clang.arc.attachedcall") || NAME_A_BODY.contains(&call.intrinsic_name()))
        }
        None => {
            slot.user().kind() == ValueKind::IndirectSymbol
                && slot.user().as_global().is_some_and(Global::is_available_externally)
        }
    };
    let aliases = post_order([function.value()], |symbol: Value| {
        let is_other_name = |user: &Value| matches!(user.kind(), ValueKind::Expression | ValueKind::IndirectSymbol);
        symbol.uses().map(Use::user).filter(is_other_name)
    });
    let is_exported_alias = |name: &Value| {
        name.kind() == ValueKind::IndirectSymbol && name.as_global().is_some_and(|alias| !alias.is_local())
    };
    if !has_callable_convention(function) {
        Some("it is an entry point")
    } else if function.value_type().is_variadic() {
        Some("it is variadic")
    } else if STACK_SLOTS.into_iter().any(has_parameter) {
        Some("it takes a stack slot of its caller")
    } else if function.attributes().has(Place::FUNCTION, "returns_twice") {
        Some("it returns twice")
    } else if function.is_extern_weak() {
        Some("it may be null")
    } else if declarations_move && aliases.iter().any(is_exported_alias) {
        Some("other modules would move their declarations of its alias")
    } else if aliases.into_iter().flat_map(Value::uses).any(needs_the_function) {
        Some("an intrinsic, a bundle or an alias must name the function itself")
    } else {
        None
    }
}

/// Gives each function a wrapper, which takes over all its uses but direct calls and places in `llvm.used`.
pub fn wrap<'c>(module: &Module<'c>, functions: &[Function<'c>]) {
    if functions.is_empty() {
        return;
    }
    let wrappers: Vec<_> =
        functions.iter().map(|&function| (function.value(), new_wrapper(module, function))).collect();
    let direct: FxHashSet<Use> = functions.iter().copied().flat_map(direct_calls).map(Call::callee_slot).collect();
    let is_list = |user: Value| user.is_global() && USED_LISTS.iter().any(|list| user.has_name(list));
    replace_symbols(&wrappers, |slot| !direct.contains(&slot) && !is_list(slot.user()));

    // Only metadata can say which functions an indirect call may reach.
    if functions.iter().any(|function| function.is_used_by_metadata()) {
        revise_everywhere(module, Change::CALLEES);
    }
}

fn new_wrapper<'c>(module: &Module<'c>, function: Function<'c>) -> Value<'c> {
    let (context, wrapper) = (module.context(), function.forwarder());
    let spaces = function.arguments().filter_map(|parameter| Some(parameter.ty().space()?.to_string()));
    let name = [function.name(), format!(".as{}", spaces.collect::<Vec<_>>().join("_")).into()].concat();
    // Modules that take the address of one function must still agree on it.
    if function.is_local() || function.name().is_empty() || module.global_named(&name).is_some() {
        wrapper.make_local();
        wrapper.share_comdat(Some(*function).filter(|function| function.is_local()));
    } else {
        wrapper.make_equivalent_copy();
    }
    wrapper.set_name(&name);
    wrapper.arguments().zip(function.arguments()).for_each(|(own, model)| own.name_after(model, ""));

    // Checks of indirect calls, such as `!type`, look at the wrapper now.
    wrapper.set_attachments(&function.attachments());
    wrapper.attributes().set_list(function.attributes().list());
    revise_whole(wrapper.attributes(), Change::WRAPPER);

    let call = wrapper.instructions().find_map(|first| first.as_call()).expect("a forwarder makes a call");
    let mut sets = function.attributes().list().map_or(Vec::new(), AttributeList::sets);
    if !sets.is_empty() {
        let (is_strict, none) = (function.attributes().has(Place::FUNCTION, "strictfp"), AttributeSet::default());
        sets[Place::FUNCTION.position()] = if is_strict { none.with(context, "strictfp") } else { none };
        call.attributes().set_list(AttributeList::from_sets(context, &sets));
    }
    wrapper.set_string_attribute(MARK, "true");
    // Under `tailcc` this keeps a chain of indirect calls from growing the stack.
    if !function.arguments().any(|one| function.attributes().parameter_has(one.argument_index(), "byval")) {
        call.set_tail();
    }
    wrapper.value()
}
