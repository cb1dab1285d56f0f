//! What retyping does to each kind of field. It runs on the module's own thread.

use super::{ConstantMap, TypeMap, casts, metadata};
use crate::cache::Memo;
use crate::llvm::{
    AttributeList, Batch, Call, Field, Holdings, Instruction, Metadata, Module, Shared, Use, Value, hot, push_all,
};
use smallvec::SmallVec;

pub struct Editor<'a, 'm, 'c> {
    pub module: &'a Module<'c>,
    pub types: &'a mut TypeMap<'m, 'c>,
    pub constants: ConstantMap<'c>,
    attribute_lists: Memo<AttributeList<'c>, AttributeList<'c>>,
    /// These two wait until their functions have all their new types.
    casts: SmallVec<[Instruction<'c>; 128]>,
    indirect_calls: SmallVec<[Call<'c>; 32]>,
    /// These three wait until no other thread reads attachments.
    casts_with_attachments: Vec<Instruction<'c>>,
    pub calls_of_functions: Vec<Call<'c>>,
    pub exclusions: Vec<(Instruction<'c>, Metadata<'c>)>,
    pub casts_removed: usize,
    pub has_indirect_calls: bool,
}

impl<'a, 'm, 'c> Editor<'a, 'm, 'c> {
    #[inline(always)]
    pub fn new(module: &'a Module<'c>, types: &'a mut TypeMap<'m, 'c>) -> Self {
        Self {
            module,
            types,
            constants: ConstantMap::EMPTY,
            attribute_lists: Memo::EMPTY,
            casts: SmallVec::new(),
            indirect_calls: SmallVec::new(),
            casts_with_attachments: Vec::new(),
            calls_of_functions: Vec::new(),
            exclusions: Vec::new(),
            casts_removed: 0,
            has_indirect_calls: false,
        }
    }

    #[inline(always)]
    pub fn edit_batch(&mut self, batch: &mut Batch<'_, 'c>) {
        batch.map_types(|_, field| Shared::new(self.types.get(field.content.get(self.module))));
        self.edit_holdings(batch.holdings());
    }

    #[inline(always)]
    pub fn edit_holdings(&mut self, holdings: Holdings<'_, 'c>) {
        self.edit_attributes(holdings);
        self.edit_operands(holdings.operands);
        if !(holdings.metadata_operands.is_empty() && holdings.records.is_empty() && holdings.exclusions.is_empty()) {
            self.edit_metadata(holdings);
        }
        push_all(&mut self.casts, Shared::get_all(holdings.casts, self.module));
        push_all(&mut self.indirect_calls, Shared::get_all(holdings.indirect_calls, self.module));
    }

    #[inline(never)]
    fn edit_metadata(&mut self, holdings: Holdings<'_, 'c>) {
        let (module, context) = (self.module, self.module.context());
        for operand in holdings.metadata_operands {
            if let Some(new) = self.new_wrapped_values(operand.content) {
                operand.holder.get(module).set(context.metadata_operand(new));
            }
        }
        for entry in holdings.records {
            if let Some(new) = self.new_wrapped_values(entry.content) {
                entry.record.get(module).set_field(entry.field(), new);
            }
        }
        self.exclusions.extend(holdings.exclusions.iter().map(|field| field.get(module)));
    }

    #[inline(always)]
    pub fn edit_attributes(&mut self, holdings: Holdings<'_, 'c>) {
        let fields = holdings.attributes;
        hot(move || {
            for (holder, old) in fields.iter().map(|field| field.get(self.module)) {
                let new = self.attribute_lists.get(old).unwrap_or_else(|| self.rebuild_attributes(old));
                if new != old {
                    holder.set_list(Some(new));
                }
            }
        })
    }

    #[inline(always)]
    fn rebuild_attributes(&mut self, old: AttributeList<'c>) -> AttributeList<'c> {
        let new = if old.has_type_attributes() { hot(|| self.with_new_types(old)) } else { old };
        self.attribute_lists.insert(old, new);
        new
    }

    #[inline(always)]
    fn with_new_types(&mut self, old: AttributeList<'c>) -> AttributeList<'c> {
        let mut changing = old.type_attributes();
        changing.retain(|attribute| self.types.get(attribute.ty) != attribute.ty);
        if changing.is_empty() {
            return old;
        }
        let mut sets = old.sets();
        for attribute in changing {
            let set = &mut sets[attribute.place.position()];
            *set = set.with_type(attribute.kind, self.types.get(attribute.ty));
        }
        AttributeList::from_sets(self.module.context(), &sets).expect("no attribute was dropped")
    }

    #[inline(always)]
    pub fn edit_operands(&mut self, operands: &[Field<Use<'c>, Value<'c>>]) {
        hot(move || {
            for (slot, old) in operands.iter().map(|field| field.get(self.module)) {
                let new = self.constants.get(old, self.types);
                if new != old {
                    slot.set(new);
                }
            }
        })
    }

    fn new_wrapped_values(&mut self, old: Shared<Metadata<'c>>) -> Option<Metadata<'c>> {
        let new_constant = &mut |constant| self.constants.get(constant, self.types);
        metadata::map_wrapped_values(self.module, old.get(self.module), new_constant)
    }

    /// Call it when the functions that were edited so far are complete.
    #[inline(always)]
    pub fn finish_functions(&mut self) {
        if self.casts.iter().any(|cast| cast.has_attachments()) {
            self.put_off_casts_with_attachments();
        }
        self.casts_removed += casts::remove_needless(&self.casts);
        self.casts.clear();
        self.has_indirect_calls |= !self.indirect_calls.is_empty();
        for &call in &self.indirect_calls {
            // A cast that waits may still hide the callee.
            if call.callee().is_some() || !self.casts_with_attachments.is_empty() {
                self.calls_of_functions.push(call);
            }
        }
        self.indirect_calls.clear();
    }

    #[cold]
    #[inline(never)]
    fn put_off_casts_with_attachments(&mut self) {
        self.casts_with_attachments.extend(self.casts.iter().filter(|cast| cast.has_attachments()));
        self.casts.retain(|cast| !cast.has_attachments());
    }

    /// Call it when no other thread reads the module any more.
    #[inline(always)]
    pub fn finish_bodies(&mut self) {
        if !self.casts_with_attachments.is_empty() {
            self.casts_removed += casts::remove_needless(&self.casts_with_attachments);
        }
    }
}
