//! The lists that the linker joins across modules. Their pointers to data are in space 0 in every module, whatever its
//! layout says, and lists of different types do not link.

use crate::analysis::USED_LISTS;
use crate::llvm::{Global, Module, Type, Value, ValueKind};

const STRUCTOR_LISTS: [&[u8]; 2] = [b"llvm.global_ctors", b"llvm.global_dtors"];

/// The fields of a constructor's entry: the function, and the data that it belongs to.
const CODE_FIELD: usize = 1;
const DATA_FIELD: usize = 2;

/// The type of a list's pointers to data.
fn data_pointer(list: Global<'_>) -> Option<Type<'_>> {
    let is_array =
        list.kind() == ValueKind::Variable && list.value_type().is_aggregate() && !list.value_type().is_struct();
    match list.value_type().subtypes() {
        [entry] if is_array && entry.is_struct() => entry.subtypes().get(DATA_FIELD).copied(),
        [entry] if is_array => Some(*entry),
        _ => None,
    }
}

/// The lists whose pointers to data are in a space that `is_wanted`.
#[cold]
pub fn find<'c>(module: &Module<'c>, is_wanted: fn(u32) -> bool) -> Vec<Global<'c>> {
    let lists = USED_LISTS.iter().chain(&STRUCTOR_LISTS).filter_map(|name| module.global_named(name));
    lists.filter(|&list| data_pointer(list).and_then(Type::space).is_some_and(is_wanted)).collect()
}

/// The constructors and destructors.
pub fn structors<'c>(module: &Module<'c>) -> Vec<Value<'c>> {
    let entries =
        STRUCTOR_LISTS.iter().filter_map(|name| module.global_named(name)?.initializer()).flat_map(Value::parts);
    entries
        .filter_map(|entry| entry.constant_element(CODE_FIELD as u32))
        .filter(|code| code.kind() != ValueKind::Null)
        .collect()
}

/// Takes the pointers of a list back to space 0, and those to constructors to `code_space`.
#[cold]
pub fn restore(list: Global, code_space: Option<u32>) {
    let entry_type = restored_type(list.value_type().subtypes()[0], code_space);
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

fn restored_type(entry: Type, code_space: Option<u32>) -> Type {
    if !entry.is_struct() {
        return entry.in_space(0);
    }
    let mut fields = entry.subtypes().to_vec();
    fields[DATA_FIELD] = fields[DATA_FIELD].in_space(0);
    if let Some(space) = code_space.filter(|_| fields[CODE_FIELD].space().is_some()) {
        fields[CODE_FIELD] = fields[CODE_FIELD].in_space(space);
    }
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
