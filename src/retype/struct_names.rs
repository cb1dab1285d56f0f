//! Names for the versions of a struct. Names are unique in a context, so one version is `T` and its siblings are
//! `T.addrspaces.1`, `T.addrspaces.2` and so on.

use crate::llvm::Type;

const MARK: &[u8] = b".addrspaces.";

fn stem(name: &[u8]) -> &[u8] {
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    name[..name.len() - digits].strip_suffix(MARK).filter(|stem| digits > 0 && !stem.is_empty()).unwrap_or(name)
}

fn numbered_names(ty: Type) -> impl Iterator<Item = Vec<u8>> + use<> {
    let prefix = [stem(&ty.struct_name()), MARK].concat();
    (1usize..).map(move |number| [&prefix, number.to_string().as_bytes()].concat())
}

fn free_name(ty: Type) -> Vec<u8> {
    numbered_names(ty).find(|name| ty.context().struct_named(name).is_none()).expect("the numbers do not end")
}

pub fn are_siblings(one: Type, other: Type) -> bool {
    stem(&one.struct_name()) == stem(&other.struct_name())
}

/// The other versions of a named struct.
pub fn siblings(ty: Type) -> impl Iterator<Item = Type> {
    let context = ty.context();
    let numbered = numbered_names(ty).map_while(move |name| context.struct_named(&name));
    context.struct_named(stem(&ty.struct_name())).into_iter().chain(numbered).filter(move |&sibling| sibling != ty)
}

pub fn name_as_sibling(old: Type, new: Type) {
    if new.struct_name().is_empty() {
        new.set_struct_name(&free_name(old));
    }
}

/// Makes `new` the version that carries the name of `old`.
pub fn hand_over(old: Type, new: Type) {
    let (name, spare) = (old.struct_name(), new.struct_name());
    if spare.is_empty() {
        old.set_struct_name(&free_name(old));
    } else if stem(&name) == name {
        new.set_struct_name(b"");
        old.set_struct_name(&spare);
    } else {
        // An earlier run took the name from `old`; its module now rejoins the version that it lost it to.
        return;
    }
    new.set_struct_name(&name);
}
