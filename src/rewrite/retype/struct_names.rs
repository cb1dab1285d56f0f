//! Names for the versions of a struct. Names are unique in a context, so one version is `T` and the others are
//! `T.addrspaces.1`, `T.addrspaces.2` and so on.

use crate::graph::post_order;
use crate::llvm::{Context, Module, Type};
use rustc_hash::{FxHashMap, FxHashSet};

const MARK: &[u8] = b".addrspaces.";

/// An empty struct of this name shows that some struct of the context has been given a second version.
const SIGN_OF_VERSIONS: &[u8] = b"llvm-addrspaces.versions";

#[inline(always)]
pub fn has_versions(context: Context) -> bool {
    context.struct_named(SIGN_OF_VERSIONS).is_some()
}

/// The name that the versions of a struct share.
pub fn stem(ty: Type) -> Vec<u8> {
    let name = ty.struct_name();
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let stem = name[..name.len() - digits].strip_suffix(MARK).filter(|stem| digits > 0 && !stem.is_empty());
    stem.unwrap_or(&name).to_vec()
}

fn numbered(stem: &[u8], number: usize) -> Vec<u8> {
    [stem, MARK, number.to_string().as_bytes()].concat()
}

pub fn versions<'c>(context: Context<'c>, stem: &[u8]) -> impl Iterator<Item = Type<'c>> {
    let numbered = (1..).map_while(move |number| context.struct_named(&numbered(stem, number)));
    context.struct_named(stem).into_iter().chain(numbered)
}

/// The types in the signatures of the intrinsics that other modules declare. The names of those spell out the names of
/// their structs, and the verifier compares the two. Gives `None` if the other modules are not known.
#[cold]
pub fn spelled_by_other_modules<'c>(module: &Module<'c>) -> Option<FxHashSet<Type<'c>>> {
    let functions = module.siblings()?.flat_map(|other| other.unusual_functions());
    let signatures = functions.filter(|unusual| unusual.function.is_reserved()).map(|unusual| unusual.signature);
    Some(post_order(signatures, Type::spelled_parts).into_iter().collect())
}

#[derive(Default)]
pub struct Namer {
    /// For each stem, the number up to which all are taken.
    last_taken: FxHashMap<Vec<u8>, usize>,
}

impl Namer {
    fn free_name(&mut self, ty: Type) -> Vec<u8> {
        let (context, stem) = (ty.context(), stem(ty));
        if !has_versions(context) {
            context.new_struct().set_struct_name(SIGN_OF_VERSIONS);
        }
        let number = self.last_taken.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let name = numbered(&stem, *number);
            if context.struct_named(&name).is_none() {
                return name;
            }
        }
    }

    pub fn name_as_version(&mut self, old: Type, new: Type) {
        if new.struct_name().is_empty() {
            new.set_struct_name(&self.free_name(old));
        }
    }

    /// Makes `new` the version that carries the name of `old`.
    pub fn hand_over(&mut self, old: Type, new: Type) {
        let (name, spare) = (old.struct_name(), new.struct_name());
        if spare.is_empty() {
            old.set_struct_name(&self.free_name(old));
        } else if stem(old) == name {
            new.set_struct_name(b"");
            old.set_struct_name(&spare);
        } else {
            // An earlier run took the name from `old`; its module now rejoins the version that it lost it to.
            return;
        }
        new.set_struct_name(&name);
    }
}
