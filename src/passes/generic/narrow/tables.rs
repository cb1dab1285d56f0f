//! Gives the pointers in a constant table the type in which they are now loaded.

use super::convert::narrow_constant;
use crate::analysis::generic::{ClassId, Solution};
use crate::llvm::{Type, Value};

/// Says whether any changed.
pub fn retype(solution: &Solution) -> bool {
    let (memory, mut changed) = (&solution.facts.memory, false);
    for &table in &memory.tables {
        let old = table.initializer().expect("it is a definition");
        let new = narrowed(solution, old, 0, memory.cells_of(table.value()));
        if new != old {
            table.align_to(table.alignment());
            table.set_value_type(new.ty());
            table.operand_slots().into_iter().for_each(|slot| slot.set(new));
            changed = true;
        }
    }
    changed
}

/// `constant` lies at `start`, and `cells` are those within it. The analysis bounds the recursion.
fn narrowed<'c>(solution: &Solution<'_, 'c>, constant: Value<'c>, start: u64, cells: &[(u64, ClassId)]) -> Value<'c> {
    let (module, generic, ty) = (solution.facts.module, solution.facts.generic, constant.ty());
    if cells.is_empty() || solution.facts.leaves.count(ty) == 0 {
        return constant;
    } else if !ty.is_aggregate() {
        let space = solution.space_in_memory(cells[0].1);
        return narrow_constant(generic, constant, ty.in_space(space));
    }
    let element = |(index, element): (u32, Type<'c>)| {
        let start = start + module.offset_in(ty, index);
        let [first, end] =
            [0, module.size_of(element).unwrap_or(0)].map(|at| cells.partition_point(|own| own.0 < start + at));
        narrowed(solution, constant.constant_element(index).expect("it is data"), start, &cells[first..end])
    };
    let elements: Vec<Value> = (0..).zip(ty.elements()).map(element).collect();
    let types: Vec<Type> = elements.iter().map(|element| element.ty()).collect();
    let new_type = match types.first() {
        _ if ty.is_struct() => ty.with_parts(&types),
        Some(&first) if types.iter().all(|&other| other == first) => ty.with_parts(&[first]),
        _ => ty.context().literal_struct(&types, false),
    };
    new_type.constant_of(&elements)
}
