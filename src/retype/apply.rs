//! Carries out the edits that a survey listed.

use super::constants::ConstantMap;
use super::instructions::{prefetched, retype_instructions};
use super::scan::Edits;
use super::types::TypeMap;
use super::{SpaceMap, Survey, casts, intrinsics, metadata};
use crate::cache::Memo;
use crate::llvm::{AttributeList, Context, Function, Global, Intrinsic, Module, Type, Value, ValueKind};
use rustc_hash::FxHashMap;

/// Everything needed to retype a module, which is still untouched.
pub struct Plan<'c> {
    pub survey: Survey<'c>,
    types: TypeMap<'c>,
    /// The well-declared intrinsics whose signature changes.
    pub intrinsics: Vec<(Function<'c>, Intrinsic)>,
}

impl<'c> Plan<'c> {
    /// `spaces` has been asked about every space of the survey.
    pub fn new(survey: Survey<'c>, spaces: &SpaceMap) -> Self {
        let types = TypeMap::new(&survey.types, spaces);
        let functions = globals_of(&survey).filter_map(|global| global.as_function());
        let intrinsics = functions
            .filter_map(|function| Some((function, function.intrinsic()?)))
            .filter(|(function, id)| {
                types.get(function.value_type()) != function.value_type() && id.accepts(function.value_type())
            })
            .collect();
        Self { survey, types, intrinsics }
    }

    /// For the module's types.
    pub fn new_type(&self, ty: Type<'c>) -> Type<'c> {
        self.types.get(ty)
    }

    /// Retypes the module, and gives the number of casts removed. Each of `intrinsics` accepts its new signature.
    pub fn apply(self, module: &Module<'c>) -> usize {
        let Self { survey, types, intrinsics } = self;
        types.name_structs();
        let mut editor = Editor {
            context: module.context(),
            types: &types,
            constants: ConstantMap::new(|ty| types.get(ty)),
            attributes: Memo::default(),
        };
        // A new constant takes its type from the globals in it, so they come first.
        globals_of(&survey).for_each(|global| editor.retype_global(global));
        for slot in globals_of(&survey).flat_map(Global::operand_slots) {
            slot.set(editor.constants.get(slot.get()));
        }

        let in_nodes = survey.constants_in_nodes.iter().map(|&old| (old, editor.constants.get(old)));
        let changed: FxHashMap<Value, Value> = in_nodes.filter(|(old, new)| old != new).collect();
        if !changed.is_empty() {
            metadata::replace_in_nodes(module, &changed);
        }

        let mut casts_removed = 0;
        retype_instructions(&survey, &types, |edits| casts_removed += editor.edit_bodies(edits));
        editor.constants.destroy_stale(survey.edits.iter().flat_map(|edits| edits.dependents.iter().copied()));
        intrinsics::rename(module, &intrinsics);
        casts_removed
    }
}

fn globals_of<'c>(survey: &Survey<'c>) -> impl Iterator<Item = Global<'c>> {
    survey.edits.iter().flat_map(|edits| edits.globals.iter().copied())
}

/// glibc merges small freed blocks at the next large allocation. Prompting that while the erased casts are still in the
/// processor's cache makes it ten times cheaper.
fn merge_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2048)));
}

struct Editor<'a, 'c, NewType> {
    context: Context<'c>,
    types: &'a TypeMap<'c>,
    constants: ConstantMap<'c, NewType>,
    attributes: Memo<AttributeList<'c>, AttributeList<'c>>,
}

impl<'c, NewType: Fn(Type<'c>) -> Type<'c>> Editor<'_, 'c, NewType> {
    fn retype_global(&mut self, global: Global<'c>) {
        let (old_space, ty) = (global.ty().space(), self.types.get(global.ty()));
        self.constants.retype(global.value(), ty);
        let value_type = self.types.get(global.value_type());
        let Some(function) = global.as_function() else { return global.set_stored_type(value_type) };
        function.set_signature(value_type);
        self.map_attributes(function.value());
        if let Some(space) = ty.space().filter(|&space| Some(space) != old_space) {
            for address in function.blocks().filter_map(|block| block.taken_address()) {
                self.constants.retype(address, address.ty().in_space(space));
            }
        }
    }

    fn map_attributes(&mut self, holder: Value<'c>) {
        let Some(old) = holder.attributes() else { return };
        let new = self.attributes.get(old).unwrap_or_else(|| {
            let new =
                old.type_attributes().into_iter().fold(old, |list, one| list.with_type(one, self.types.get(one.ty)));
            self.attributes.insert(old, new);
            new
        });
        holder.set_attributes(Some(new));
    }

    fn edit_bodies(&mut self, edits: &Edits<'c>) -> usize {
        for call in prefetched(&edits.attributes) {
            self.map_attributes(call.value());
        }
        for slot in prefetched(&edits.operands) {
            let old = slot.get();
            let new = if old.kind() == ValueKind::Metadata {
                let new_constant = &mut |old| self.constants.get(old);
                self.context.metadata_operand(metadata::map_wrapped_values(
                    self.context,
                    old.as_metadata(),
                    new_constant,
                ))
            } else {
                self.constants.get(old)
            };
            if new != old {
                slot.set(new);
            }
        }
        for &(record, field, old) in &edits.records {
            record
                .set_field(field, metadata::map_wrapped_values(self.context, old, &mut |old| self.constants.get(old)));
        }
        edits.casts.iter().for_each(|cast| cast.prefetch_surroundings());
        let removed = edits.casts.iter().filter(|&&cast| casts::remove_if_needless(cast)).count();
        if removed > 0 {
            merge_freed_memory();
        }
        removed
    }
}
