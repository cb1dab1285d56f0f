//! Answers OpenCL's questions about a pointer's space with a GPU's own intrinsics, since libclc has none of them.

use super::declare;
use crate::analysis::direct_calls;
use crate::llvm::{Arithmetic, Builder, Call, Function, Intrinsic, Opcode, Value};
use crate::targets::{AskedOfLibrary, Role, Target};

/// The declarations that `answer_on_device` takes.
pub fn questions_for_device<'c>(target: Target<'_, 'c>, is_opencl: bool) -> Vec<Function<'c>> {
    let Some(generic) = target.space_for(Role::Generic).filter(|_| target.space_test(Role::Local).is_some()) else {
        return Vec::new();
    };
    let is_question = |function: &Function| {
        AskedOfLibrary::by(*function, is_opencl).is_some_and(|asked| !matches!(asked, AskedOfLibrary::Conversion(None)))
            && function.value_type().subtypes()[1].space() == Some(generic)
    };
    target.module().functions().filter(is_question).collect()
}

/// Replaces the plain calls of one of those, and erases it if that was all.
pub fn answer_on_device<'c>(target: Target<'_, 'c>, question: Function<'c>) {
    let generic = target.space_for(Role::Generic).expect("the target is known");
    let asked = AskedOfLibrary::by(question, true).expect("it is a question");
    let calls = direct_calls(question).filter(|call| call.opcode() == Opcode::Call && !call.is_musttail());
    for call in calls.collect::<Vec<Call>>() {
        let (builder, pointer, ty) = (Builder::before(*call), call.operand(0), call.ty());
        let is_in = |role| is_in(target, builder, pointer, role);
        let answer = match asked {
            AskedOfLibrary::Conversion(role) => {
                let role = role.expect("its name tells the memory");
                builder.select(is_in(role), builder.cast(pointer, ty), target.null_in(generic, ty))
            }
            AskedOfLibrary::Fence { global, local } => {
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
