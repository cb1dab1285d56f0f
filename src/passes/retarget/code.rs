//! Finds what only the old target could compile, and lists the instructions that change by more than their types.

use super::memory::Memory;
use super::route::{Route, refusal};
use crate::Error;
use crate::analysis::STACK_SLOTS;
use crate::analysis::intrinsic_calls;
use crate::llvm::{Call, Function, Instruction, Module, Opcode, Type, Value, ValueKind};
use crate::rewrite::Survey;
use crate::targets::Role;
use rustc_hash::FxHashSet;

/// Every target has these, and each means its own by them.
const BOUND_INTRINSICS: [&str; 5] = [
    "llvm.va_start",
    "llvm.read_register",
    "llvm.read_volatile_register",
    "llvm.write_register",
    "llvm.get.dynamic.area.offset",
];

const BOUND: &str = "has a meaning on the old target alone. Replace it first";
const OTHER_SPACE: &str = "is not known to mean the same for the new space of its pointer. Give it a generic one";
const LACKS_CONVENTION: &str = "has a calling convention that the new target lacks. Give it the C convention";

/// That an overload exists says nothing: `nvvm.ptr.local.to.gen` would convert a generic pointer once more.
fn takes_other_space(route: &Route, intrinsic: Function) -> bool {
    let mut spaces = intrinsic.value_type().subtypes().iter().filter_map(|ty| ty.scalar_space());
    spaces.any(|space| route.spaces.get(space) != space && route.old.role(space) != Role::Generic)
}

pub fn check_globals<'c>(
    module: &Module<'c>,
    route: &Route,
    survey: &Survey,
    kernels: &FxHashSet<Function<'c>>,
) -> Result<(), Error> {
    let is_va_list = |ty: &Type| {
        [&b"struct.__va_list"[..], b"struct.std::__va_list"].iter().any(|name| ty.struct_name().starts_with(name))
    };
    if (route.leaves_architecture || route.old.system() != route.new.system()) && survey.types.iter().any(is_va_list) {
        return Err(Error::refused(format!("cannot retarget the module: its `va_list` {BOUND}")));
    }
    let mut own_intrinsics = module.functions().filter(|&own| route.new.has_intrinsic(own) && own.is_used());
    if let Some(intrinsic) = own_intrinsics.find(|&intrinsic| takes_other_space(route, intrinsic)) {
        return Err(refusal(module, intrinsic.value(), OTHER_SPACE));
    }
    if !route.leaves_architecture {
        // Each system has its own `va_list`.
        if route.old.system() == route.new.system() {
            return Ok(());
        }
        let start = intrinsic_calls(module, |name| name == "llvm.va_start").pop();
        return start.map_or(Ok(()), |start| Err(refusal(module, start.value(), BOUND)));
    }
    if module.has_assembly() {
        return Err(Error::refused(format!("cannot retarget the module: its `module asm` {BOUND}")));
    }
    if let Some(variable) = module.variables().find(|variable| variable.is_thread_local() && !route.new.is_flat()) {
        return Err(refusal(
            module,
            variable.value(),
            "is thread-local, which a GPU has no place for. Pass it to its users",
        ));
    }
    for function in module.functions() {
        let is_bound = match function.intrinsic() {
            Some(intrinsic) => {
                BOUND_INTRINSICS.contains(&intrinsic.base_name())
                    || (function.is_target_intrinsic() && !route.new.has_intrinsic(function))
            }
            None => route.old.owns(function) && !route.new.owns(function),
        };
        if is_bound && function.is_used() {
            return Err(refusal(module, function.value(), BOUND));
        }
        if route.new.convention_for(function.calling_convention()).is_none() && !kernels.contains(&function) {
            return Err(refusal(module, function.value(), LACKS_CONVENTION));
        }
        let is_slot = |parameter: &Value| {
            STACK_SLOTS.iter().any(|name| function.attributes().parameter_has(parameter.argument_index(), name))
        };
        if let Some(parameter) = function.arguments().filter(|parameter| parameter.ty().space().is_some()).find(is_slot)
        {
            return Err(refusal(
                module,
                parameter,
                "is a stack slot of the old target's calling convention. Pass a plain pointer",
            ));
        }
    }
    Ok(())
}

#[derive(Default)]
pub struct Inventory<'c> {
    /// Those that would not be in the new target's stack.
    pub allocas: Vec<Instruction<'c>>,
    pub calls: Vec<Call<'c>>,
    /// The atomics and fences with a scope that the old target defines.
    pub scoped: Vec<Instruction<'c>>,
}

impl<'c> Inventory<'c> {
    /// Shows each instruction to `memory` too.
    pub fn take(module: &Module<'c>, route: &Route, memory: &mut Memory<'_, '_, 'c>) -> Result<Self, Error> {
        use Opcode::*;
        let (mut found, stack) = (Self::default(), route.new.alloca_space());
        for outline in module.functions().flat_map(Function::outlines) {
            let instruction = outline.instruction;
            let problem = match outline.opcode() {
                Alloca if instruction.ty().space().is_some_and(|space| route.spaces.get(space) != stack) => {
                    found.allocas.push(instruction);
                    (instruction.is_swifterror() || instruction.is_inalloca())
                        .then_some("is a stack slot that cannot be cast. Use a plain one")
                }
                Call | Invoke | CallBr => {
                    let call = instruction.as_call().expect("the opcode is that of a call");
                    found.calls.push(call);
                    route.leaves_architecture.then(|| call_problem(route, call)).flatten()
                }
                _ if outline.is_atomic && route.leaves_architecture && instruction.has_target_scope() => {
                    found.scoped.push(instruction);
                    None
                }
                VAArg if route.leaves_architecture => Some(BOUND),
                _ => None,
            };
            if let Some(problem) = problem {
                return Err(refusal(module, instruction.value(), problem));
            }
            memory.check_instruction(outline)?;
        }
        Ok(found)
    }
}

fn call_problem(route: &Route, call: Call) -> Option<&'static str> {
    let callee = call.callee_slot().get();
    if callee.kind() == ValueKind::InlineAsm {
        Some("is inline assembly for the old target. Replace it first")
    } else if route.new.convention_for(call.calling_convention()).is_none() {
        Some(LACKS_CONVENTION)
    } else if call.is_musttail() && !route.new.is_flat() {
        Some("is a `musttail` call, which the new target cannot promise. Make it a plain one")
    } else {
        None
    }
}
