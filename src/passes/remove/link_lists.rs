//! The lists that the linker joins across modules. Their pointers to data are in space 0 in every module, whatever its
//! layout says, and lists of different types do not link.

use crate::llvm::{Global, Module, Type, Value, ValueKind};

const USED_LISTS: [&[u8]; 2] = [b"llvm.used", b"llvm.compiler.used"];
const STRUCTOR_LISTS: [&[u8]; 2] = [b"llvm.global_ctors", b"llvm.global_dtors"];

/// The field of a constructor's entry that names the data it belongs to.
const DATA_FIELD: usize = 2;

/// The lists whose pointers to data are in space 0.
#[cold]
pub fn in_space_zero<'c>(module: &Module<'c>) -> Vec<Global<'c>> {
    let is_in_zero = |list: &Global| match list.value_type().subtypes() {
        [entry] if entry.is_struct() => entry.subtypes().get(DATA_FIELD).is_some_and(|data| data.space() == Some(0)),
        [entry] => list.value_type().is_aggregate() && !list.value_type().is_struct() && entry.space() == Some(0),
        _ => false,
    };
    let lists = USED_LISTS.iter().chain(&STRUCTOR_LISTS).filter_map(|name| module.global_named(name));
    lists.filter(|list| list.kind() == ValueKind::Variable).filter(is_in_zero).collect()
}

/// Takes the pointers of a list back to space 0.
#[cold]
pub fn restore(list: Global) {
    let entry_type = restored_type(list.value_type().subtypes()[0]);
    let ty = list.value_type().with_subtypes(&[entry_type]);
    list.set_value_type(ty);
    list.set_type(list.ty().pointing_to(ty));
    for slot in list.operand_slots() {
        let restored_entry = |entry| {
            restored(entry, entry_type, |index, field| restored(field, entry_type.subtypes()[index], |_, part| part))
        };
        slot.set(restored(slot.get(), ty, |_, entry| restored_entry(entry)));
    }
}

fn restored_type(entry: Type) -> Type {
    if !entry.is_struct() {
        return entry.in_space(0);
    }
    let mut fields = entry.subtypes().to_vec();
    fields[DATA_FIELD] = fields[DATA_FIELD].in_space(0);
    entry.context().literal_struct(&fields, entry.is_packed())
}

fn restored<'c>(old: Value<'c>, ty: Type<'c>, new_part: impl Fn(usize, Value<'c>) -> Value<'c>) -> Value<'c> {
    match old.kind() {
        _ if old.ty() == ty => old,
        ValueKind::Null => ty.null(),
        ValueKind::Aggregate => old.rebuilt(
            ty,
            None,
            &old.parts().enumerate().map(|(index, part)| new_part(index, part)).collect::<Vec<_>>(),
        ),
        _ if ty.space().is_some() => old.constant_pointer_cast(ty),
        _ => ty.undef(),
    }
}
