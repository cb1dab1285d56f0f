//! Makes the address spaces in functions' mangled names follow a map.

use super::{TypeMap, settle_if_direct};
use crate::Error;
use crate::analysis::describe;
use crate::llvm::{Function, Global, Module};
use crate::targets::mangling::{MangledName, spelled_spaces};
use rustc_hash::{FxHashMap, FxHashSet};

/// Gives the new spelling of a qualifier such as `AS1` in a symbol's name. The default space is spelled "".
pub type Respell<'a> = &'a mut dyn FnMut(Global, &str) -> String;

#[derive(Default)]
pub struct Renaming<'c> {
    /// Of those that share a name, the one that gets it comes first.
    new_names: Vec<(Global<'c>, Vec<u8>)>,
    /// Declarations, each with the function that takes their calls.
    merges: Vec<(Function<'c>, Global<'c>)>,
}

/// The functions and their aliases with a mangled name, but for the kernels, which a host looks up by the name that it knows.
pub fn mangled_functions<'c>(module: &Module<'c>, kernels: &FxHashSet<Function<'c>>) -> Vec<Global<'c>> {
    let functions = module.functions().filter(|function| !kernels.contains(function)).map(|function| *function);
    let aliases = module.aliases().filter(|alias| alias.value_type().is_function());
    functions.chain(aliases).filter(|symbol| symbol.name_starts_with(b"_Z")).collect()
}

impl<'c> Renaming<'c> {
    /// A refusal ends in `way_out`.
    pub fn plan(
        module: &Module<'c>,
        functions: &[Global<'c>],
        is_opencl: bool,
        respell: Respell,
        types: &mut TypeMap<'_, 'c>,
        way_out: &str,
    ) -> Result<Self, Error> {
        let refusal = |symbol: Global<'c>, reason: &str| {
            Error::refused(format!("cannot rename {}: {reason}. {way_out}", describe(module, symbol.value())))
        };
        let mut new_names: Vec<(Global, Vec<u8>)> = Vec::new();
        for &function in functions {
            let old = function.name();
            if let Some(mut name) = MangledName::parse(&old, is_opencl) {
                name.map_spaces(&mut |space| respell(function, space));
                new_names.extend(Some(name.text()).filter(|new| *new != old).map(|new| (function, new)));
            } else if function.is_declaration() && spelled_spaces(&old).any(|space| respell(function, space) != space) {
                return Err(refusal(
                    function,
                    "only the names of plain functions can be written again, and not those of templates or members",
                ));
            }
        }

        let renamed: FxHashSet<Global> = new_names.iter().map(|&(symbol, _)| symbol).collect();
        let mut holders: Vec<_> =
            new_names.iter().filter_map(|(_, name)| Some((module.global_named(name)?, name.clone()))).collect();
        holders.retain(|(holder, _)| !renamed.contains(holder));
        new_names.extend(holders);
        // A local function can do with any name.
        new_names.sort_by_key(|(symbol, _)| (symbol.is_local(), symbol.is_declaration()));

        let (mut result, mut owners) = (Self::default(), FxHashMap::<Vec<u8>, Global>::default());
        let mut seen = FxHashSet::default();
        for (symbol, name) in new_names.into_iter().filter(|&(symbol, _)| seen.insert(symbol)) {
            let owner = *owners.entry(name.clone()).or_insert(symbol);
            if owner == symbol || symbol.is_local() {
                result.new_names.push((symbol, name));
                continue;
            }
            let is_alike = symbol.ty().space() == owner.ty().space()
                && types.get(symbol.value_type()) == types.get(owner.value_type());
            match symbol.as_function().filter(|function| function.is_declaration() && is_alike) {
                Some(declaration) => result.merges.push((declaration, owner)),
                None => {
                    return Err(refusal(
                        symbol,
                        &format!("it would share a name with {}", describe(module, owner.value())),
                    ));
                }
            }
        }
        Ok(result)
    }

    pub fn is_empty(&self) -> bool {
        self.new_names.is_empty()
    }

    /// Call it after the module was retyped.
    pub fn apply(self, module: &Module<'c>) {
        for (declaration, owner) in self.merges {
            let calls: Vec<_> = declaration.uses().filter_map(|slot| slot.user().as_call()).collect();
            declaration.replace_all_uses_with(owner.value());
            declaration.erase();
            calls.into_iter().for_each(|call| settle_if_direct(module, call));
        }
        let old_names: FxHashMap<Vec<u8>, Global> =
            self.new_names.iter().map(|&(symbol, _)| (symbol.name(), symbol)).collect();
        // In a swap of spaces, two functions trade names.
        self.new_names.iter().for_each(|(symbol, _)| symbol.set_name(b""));
        self.new_names.iter().for_each(|(symbol, name)| symbol.set_name(name));
        // The linker would take a comdat under its old name for that of another overload.
        if old_names.values().any(|symbol| !symbol.comdat_name().is_empty()) {
            for member in module.globals() {
                old_names.get(member.comdat_name()).into_iter().for_each(|key| member.set_comdat_name(&key.name()));
            }
        }
    }
}
