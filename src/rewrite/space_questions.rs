//! Answers OpenCL's questions about a pointer's space with a GPU's own intrinsics, since libclc has none of them.

use super::declare;
use crate::analysis::direct_calls;
use crate::llvm::{Arithmetic, Builder, Call, Function, Intrinsic, Opcode, Value};
use crate::targets::{Role, Target, source_name};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Asked {
    Conversion(Role),
    /// With the flags for global and for local memory.
    Fence(u16, u16),
}

fn asked_by(function: Function, generic: u32) -> Option<Asked> {
    let (symbol, &[result, pointer, ..]) = (function.name(), function.value_type().subtypes()) else { return None };
    let (name, is_mangled) = (source_name(&symbol)?, symbol.starts_with(b"_Z"));
    let of_spirv = || Some(name.strip_prefix("__spirv_GenericCastToPtr")?.rsplit_once("_To")?.1);
    let memory = name.strip_prefix("__to_").or(name.strip_prefix("to_").filter(|_| is_mangled)).or_else(of_spirv);
    let asked = match (name, memory) {
        (_, Some("global" | "Global")) => Asked::Conversion(Role::Global),
        (_, Some("local" | "Local")) => Asked::Conversion(Role::Local),
        (_, Some("private" | "Private")) => Asked::Conversion(Role::Private),
        ("get_fence", _) if is_mangled => Asked::Fence(2, 1),
        ("__spirv_GenericPtrMemSemantics", _) => Asked::Fence(0x200, 0x100),
        _ => return None,
    };
    let fits = if let Asked::Fence(..) = asked { result.scalar_bits() == Some(32) } else { result.space().is_some() };
    (fits && function.is_declaration() && pointer.space() == Some(generic)).then_some(asked)
}

/// The declarations that `answer_on_device` takes.
pub fn questions_for_device<'c>(target: Target<'_, 'c>) -> Vec<Function<'c>> {
    let generic = target.space_for(Role::Generic).filter(|_| target.space_test(Role::Local).is_some());
    let is_question = |function: &Function| generic.is_some_and(|generic| asked_by(*function, generic).is_some());
    target.module().functions().filter(is_question).collect()
}

/// Replaces the plain calls of one of those, and erases it if that was all.
pub fn answer_on_device<'c>(target: Target<'_, 'c>, question: Function<'c>) {
    let generic = target.space_for(Role::Generic).expect("the target is known");
    let asked = asked_by(question, generic).expect("it is a question");
    let calls = direct_calls(question).filter(|call| call.opcode() == Opcode::Call && !call.is_musttail());
    for call in calls.collect::<Vec<Call>>() {
        let (builder, pointer, ty) = (Builder::before(*call), call.operand(0), call.ty());
        let is_in = |role| is_in(target, builder, pointer, role);
        let answer = match asked {
            Asked::Conversion(role) => {
                builder.select(is_in(role), builder.cast(pointer, ty), target.null_in(generic, ty))
            }
            Asked::Fence(global, local) => {
                let unless_local = builder.select(is_in(Role::Global), ty.integer(global.into()), ty.null());
                builder.select(is_in(Role::Local), ty.integer(local.into()), unless_local)
            }
        };
        answer.take_name(call.value());
        call.replace_all_uses_with(answer);
        call.erase();
    }
    if !question.is_used() {
        question.erase();
    }
}

fn is_in<'c>(target: Target<'_, 'c>, builder: Builder<'c>, pointer: Value<'c>, role: Role) -> Value<'c> {
    let (module, context) = (target.module(), pointer.ty().context());
    let (flag, bytes) = (context.integer_type(1), pointer.ty().pointing_to(context.integer_type(8)));
    let answer = match target.space_test(role).and_then(Intrinsic::named) {
        Some(test) => {
            builder.call_with(declare(module, test, flag.function_of(&[bytes], false)), &[builder.cast(pointer, bytes)])
        }
        None => {
            let [local, private] = [Role::Local, Role::Private].map(|role| is_in(target, builder, pointer, role));
            builder.equality(builder.arithmetic(Arithmetic::Or, local, private), flag.null(), true)
        }
    };
    match role {
        // Null lies in no window, so the device takes it for a global address.
        Role::Global => builder.select(builder.equality(pointer, pointer.ty().null(), true), flag.null(), answer),
        _ => answer,
    }
}
