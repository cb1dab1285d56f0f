//! Keeps the names of intrinsics, which spell out their types, in step with their signatures.

use super::{NewForm, NullAfterCast, SignatureChange};
use crate::llvm::{Call, Function, Intrinsic, Module, Type};

/// Renames declarations that have their new signatures. One whose name is taken merges into the holder.
#[inline(never)]
pub fn rename<'c>(module: &Module<'c>, retyped: &[(Function<'c>, Intrinsic)]) {
    let mut renamed: Vec<(Function, Vec<u8>)> =
        retyped.iter().map(|&(function, id)| (function, id.overload_name(module, function.value_type()))).collect();
    renamed.retain(|(function, name)| !function.has_name(name));
    // In a swap of spaces, two intrinsics trade names.
    renamed.iter().for_each(|(function, _)| function.set_name(b""));
    for (function, name) in renamed {
        match find_or_free(module, &name, function.value_type()) {
            Some(holder) => {
                // The two may be declared in different address spaces.
                function.set_type(holder.ty());
                function.replace_all_uses_with(holder.value());
                function.erase();
            }
            None => function.set_name(&name),
        }
    }
}

/// The declaration of an overload. Anything else that holds its name, which is LLVM's to give, gets a suffix.
fn find_or_free<'c>(module: &Module<'c>, name: &[u8], signature: Type<'c>) -> Option<Function<'c>> {
    let holder = module.global_named(name)?;
    let declaration = holder.as_function().filter(|function| function.value_type() == signature);
    if declaration.is_none() {
        holder.set_name(&[name, b".misdeclared"].concat());
    }
    declaration
}

/// The overload for a signature that the intrinsic accepts, declared if need be.
pub fn declare<'c>(module: &Module<'c>, intrinsic: Intrinsic, signature: Type<'c>) -> Function<'c> {
    find_or_free(module, &intrinsic.overload_name(module, signature), signature)
        .unwrap_or_else(|| intrinsic.declare(module, signature))
}

/// Makes a call of an intrinsic use the overload for its present arguments and its present type.
pub fn redeclare<'c>(module: &Module<'c>, call: Call<'c>, cast_keeps_null: impl Fn(u32, u32) -> bool) {
    let (intrinsic, old) = (call.intrinsic().expect("the call is of an intrinsic"), call.signature());
    let mut keeps_null = true;
    let new_types = [call.value()].into_iter().chain(call.arguments()).zip(old.subtypes()).map(|(value, &old)| {
        let spaces = old.scalar_space().zip(value.ty().scalar_space());
        keeps_null &= spaces.is_none_or(|(from, to)| cast_keeps_null(from, to));
        Some(value.ty()).filter(|&new| new != old)
    });
    let mut new_types: Vec<Option<Type>> = new_types.collect();
    let result = new_types.remove(0);
    let null = if keeps_null { NullAfterCast::Kept } else { NullAfterCast::Unknown };
    let change = SignatureChange::new(old, NewForm::Pointers(null), result, new_types);
    change.apply_to_call(call, change.attributes(call.holder().attributes()));
    call.callee_slot().set(declare(module, intrinsic, change.signature).value());
}
