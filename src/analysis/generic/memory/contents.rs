//! Lists the objects of a module, with what they hold before the program writes to them.

use super::super::Origin;
use super::objects::{CellId, Field};
use super::pointees::UNKNOWN;
use super::reader::Reader;
use crate::graph::post_order;
use crate::llvm::{Function, Global, Opcode, Type, Value, ValueKind};
use crate::targets::Role;
use rustc_hash::FxHashSet;

impl<'c> Reader<'_, 'c> {
    /// Gives its cells.
    fn add_object(
        &mut self,
        value: Value<'c>,
        ty: Type<'c>,
        is_untyped: bool,
        is_constant: bool,
    ) -> Vec<(CellId, Field)> {
        let size = self.module.size_of(ty).filter(|&size| size < u32::MAX.into());
        let Some((size, fields)) = size.and_then(|size| Some((size, self.layouts.cells_for(ty, is_untyped)?))) else {
            self.holders.insert((value, 0), UNKNOWN);
            return Vec::new();
        };
        let (address, first) = self.found.add_object(value, size, &fields, is_constant);
        self.holders.insert((value, 0), address);
        let pointers = self.layouts.pointers_in(ty).unwrap_or_default();
        for (cell, field) in self.found.cells[first as usize..].iter_mut().zip(&fields) {
            cell.is_declared = pointers.binary_search_by_key(&field.offset, |pointer| pointer.offset).is_ok();
        }
        (first..).zip(fields).collect()
    }

    pub(super) fn read_symbols(&mut self) {
        let is_table = |variable: &Global| {
            let is_fixed = !variable.is_interposable() && !variable.is_externally_initialized();
            variable.is_read_only() && is_fixed && !variable.is_declaration() && !variable.is_reserved()
        };
        let tables: Vec<Global> = self.module.variables().filter(is_table).collect();
        let cells: Vec<_> =
            tables.iter().map(|own| self.add_object(own.value(), own.value_type(), false, true)).collect();
        let mut followed = FxHashSet::default();
        for (table, cells) in tables.into_iter().zip(cells).filter(|(_, cells)| !cells.is_empty()) {
            followed.insert(table);
            let content = table.initializer().expect("it is a definition");
            cells.into_iter().for_each(|(cell, field)| self.read_initial(content, cell, field));
            if !table.is_local() || !table.section().is_empty() || self.module.has_assembly() {
                self.escape(table.value());
            }
        }
        for symbol in self.module.globals() {
            for held in symbol.operand_slots().into_iter().map(|slot| slot.get()) {
                match followed.contains(&symbol) {
                    true => self.escape_numbers_in(held),
                    false => self.escape(held),
                }
            }
        }
    }

    /// A table's pointers are read with its cells. Any other field may be made of an address too.
    fn escape_numbers_in(&mut self, content: Value<'c>) {
        let fields = |whole: Value<'c>| whole.parts().filter(move |_| whole.kind() == ValueKind::Aggregate);
        let is_number = |part: &Value| part.ty().space().is_none() && part.kind() != ValueKind::Aggregate;
        post_order([content], fields).into_iter().filter(is_number).for_each(|part| self.escape(part));
    }

    fn read_initial(&mut self, content: Value<'c>, cell: CellId, field: Field) {
        let generic = self.generic;
        let Some(pointer) = self.pointer_at(content, field.offset) else {
            let number = self.module.context().integer_type(8 * field.size as u32);
            let is_zero = self.module.read_constant(content, field.offset, number) == Some(number.null());
            self.found.cells[cell as usize].is_cleared = true;
            return self.found.fill(cell, if is_zero { Origin::NULL } else { Origin::MIXED }, UNKNOWN);
        };
        let is_generic = pointer.ty().space() == Some(generic.space);
        let origin = is_generic.then(|| Origin::of_fixed(pointer, generic));
        let address = self.holder(pointer, 0);
        self.found.fill(cell, origin.unwrap_or(Origin::MIXED), address);
    }

    /// The pointer that a constant has at this offset.
    pub(super) fn pointer_at(&self, mut constant: Value<'c>, mut offset: u64) -> Option<Value<'c>> {
        while constant.ty().is_aggregate() {
            let ty = constant.ty();
            let index = match ty.is_struct() {
                true => (0..ty.subtypes().len() as u32).rfind(|&index| self.module.offset_in(ty, index) <= offset)?,
                false => offset.checked_div(self.module.size_of(ty.subtypes()[0])?)?.try_into().ok()?,
            };
            (constant, offset) = (constant.constant_element(index)?, offset - self.module.offset_in(ty, index));
        }
        Some(constant).filter(|_| offset == 0 && constant.ty().space().is_some())
    }

    /// If the function `is_launched`, only a host calls it.
    pub(super) fn add_objects_of(&mut self, function: Function<'c>, is_launched: bool) {
        let (attributes, is_closed) = (function.attributes(), self.closed.contains(&function));
        let from_host = self.generic.space_of_hosts().filter(|_| is_launched).map(Origin::of_host);
        for (index, parameter) in function.arguments().enumerate() {
            let by_reference = attributes.parameter_type(index, "byref").filter(|_| from_host.is_some());
            let Some(ty) = attributes.parameter_type(index, "byval").or(by_reference) else {
                if !is_closed {
                    self.fill(parameter);
                }
                continue;
            };
            let is_constant = by_reference.is_some()
                && parameter.ty().space().map(|space| self.generic.target.role(space)) == Some(Role::Constant);
            for (cell, field) in self.add_object(parameter, ty, true, is_constant).into_iter().filter(|_| !is_closed) {
                let origin = from_host.filter(|_| field.size == self.word && (is_constant || by_reference.is_none()));
                self.found.fill(cell, origin.unwrap_or(Origin::MIXED), UNKNOWN);
            }
        }
        for alloca in function.instructions().filter(|alloca| alloca.opcode() == Opcode::Alloca) {
            match alloca.stored_type().filter(|_| alloca.operand(0).as_integer() == Some(1) && !alloca.is_swifterror())
            {
                Some(ty) => {
                    let is_untyped =
                        ty.is_aggregate() && ty.parts().all(|part| matches!(part.scalar_bits(), Some(8 | 64)));
                    self.add_object(alloca.value(), ty, is_untyped, false);
                }
                None => self.fill(alloca.value()),
            }
        }
    }
}
