//! Gives the functions that other modules see, and their calls, the signatures that clang gives them on the new target.
//!
//! 1. `evidence` proves that the old target's compiler took no struct or vector apart, with `statements` and `slots`.
//! 2. `prototype` reads the C types from the IR, and asks `targets::abi` for their new form.
//! 3. After the module was retyped, `edit` converts the values on both sides of each call.
//!
//! A function that is local and only called directly meets no other module, and stays as it is. So does a kernel, whose
//! arguments clang passes in the same form on a CPU as on SPIR.

mod edit;
mod evidence;
mod prototype;
mod slots;
mod statements;
mod transfer;

use super::route::{Route, refusal};
use crate::Error;
use crate::analysis::{TakenAddresses, intrinsic_calls};
use crate::llvm::{Call, Function, Module, Opcode, Value, ValueKind};
use crate::rewrite::TypeMap;
use crate::targets::abi::Abi;
use crate::targets::is_plain_convention;
use prototype::{Prototype, Reader};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

const WAY_OUT: &str = "Compile with `-g`, make the function internal, pass pointers in place of structs, or keep the old \
    target's signatures with the option `keep-signatures`";

#[derive(Default)]
pub struct NewSignatures<'c> {
    functions: Vec<(Function<'c>, Rc<Prototype<'c>>)>,
    calls: Vec<(Call<'c>, Rc<Prototype<'c>>)>,
    /// The functions whose new signature cannot be known, and that become local instead.
    hidden: Vec<Function<'c>>,
}

impl<'c> NewSignatures<'c> {
    /// `calls` are all those of the module.
    pub fn plan(
        module: &Module<'c>,
        route: &Route<'_, 'c>,
        kernels: &FxHashSet<Function<'c>>,
        calls: &[Call<'c>],
        types: &mut TypeMap<'_, 'c>,
    ) -> Result<Self, Error> {
        let (mut plan, old, new) = (Self::default(), route.old.abi(), route.new.abi());
        let is_same_target = !route.leaves_architecture && route.old.system() == route.new.system();
        if is_same_target || new == Abi::None || (old == new && new != Abi::Other) {
            return Ok(plan);
        }
        let refuse = |value: Value<'c>, problem: String| {
            refusal(module, value, &format!("cannot get the new target's signature: {problem}. {WAY_OUT}"))
        };
        let mut reader = Reader::new(module, route, types);

        let (mut taken, mut shared) = (TakenAddresses::with_used_lists(), FxHashMap::default());
        for function in module.functions() {
            let is_needed = !function.is_declaration() || function.is_used();
            if function.is_reserved()
                || kernels.contains(&function)
                || !is_plain_convention(function.calling_convention())
                || taken.sees_all_callers_of(function)
            {
                continue;
            }
            match reader.of_function(function).and_then(|found| without_musttail(function, found)) {
                Ok(prototype) => {
                    plan.functions.extend(prototype.clone().map(|prototype| (function, prototype)));
                    shared.insert(function, prototype);
                }
                Err(_) if !is_needed => {}
                Err(_) if may_become_local(function) && !taken.include(function) => plan.hidden.push(function),
                Err(problem) => return Err(refuse(function.value(), problem)),
            }
        }

        for &call in calls {
            let prototype = match call.direct_callee().map(|callee| shared.get(&callee)) {
                Some(None) => continue,
                Some(Some(prototype)) if !call.signature().is_variadic() => prototype.clone(),
                None if call.opcode() == Opcode::CallBr
                    || call.callee_slot().get().kind() == ValueKind::InlineAsm
                    || !is_plain_convention(call.calling_convention()) =>
                {
                    continue;
                }
                _ => reader.of_call(call).map_err(|problem| refuse(call.value(), problem))?,
            };
            let Some(prototype) = prototype else { continue };
            if call.is_musttail() {
                return Err(refuse(call.value(), "nothing may be converted around a `musttail` call".into()));
            }
            plan.calls.push((call, prototype));
        }
        for call in intrinsic_calls(module, |name| name == "llvm.experimental.gc.statepoint") {
            let signatures = call.attributes().list().map_or(Vec::new(), |list| list.type_attributes());
            if !plan.functions.is_empty() || !signatures.iter().all(|called| reader.is_plain(called.ty.subtypes())) {
                return Err(refuse(call.value(), "a statepoint passes its arguments as they are".into()));
            }
        }
        Ok(plan)
    }

    pub fn converted_calls(&self) -> FxHashSet<Call<'c>> {
        self.calls.iter().map(|&(call, _)| call).collect()
    }

    /// Call it after the module was retyped.
    pub fn apply(self, module: &Module<'c>, route: &Route<'_, 'c>) {
        for function in self.hidden {
            function.make_local();
            function.share_comdat(None);
        }
        edit::apply(module, route, &self.functions, &self.calls);
    }
}

/// No other module needs this copy of an inline function. clang exports the body of each kernel for the rare module that
/// calls the kernel, and that one then fails to link.
fn may_become_local(function: Function) -> bool {
    function.is_equivalent_copy() || (!function.is_declaration() && function.name_starts_with(b"__clang_ocl_kern_imp_"))
}

fn without_musttail<T>(function: Function, change: Option<T>) -> Result<Option<T>, String> {
    let mut calls = function.instructions().filter_map(|instruction| instruction.as_call());
    if change.is_some() && calls.any(Call::is_musttail) {
        return Err("it makes a `musttail` call, whose signature must match its own".into());
    }
    Ok(change)
}
