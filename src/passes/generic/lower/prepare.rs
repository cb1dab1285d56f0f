//! Gives another space to all that is generic from the start, so that each generic pointer begins with a cast.

use crate::Error;
use crate::analysis::generic::Leaves;
use crate::analysis::{STACK_SLOTS, describe};
use crate::llvm::{AttributeList, Attributes, Builder, Call, Function, Global, MAX_SPACE, Opcode, Place, Type, Value};
use crate::rewrite::moves::{
    Choice, apply_to_allocas, apply_to_functions, apply_to_params, apply_to_variables, variable_obstacle,
};
use crate::rewrite::{NodeScope, Survey, copying_obstacle, separate_called_kernels};
use crate::target::{Generic, Role, kernels};

/// The spaces that take things in. Where the stack or the code belongs in the generic space, its home is only borrowed,
/// and gets the generic space's number back at the end.
#[derive(Clone, Copy)]
pub struct Homes {
    pub stack: u32,
    pub code: u32,
    pub global: Option<u32>,
}

/// A space that no target has.
const BORROWED: u32 = MAX_SPACE;

impl Homes {
    pub fn choose(generic: Generic) -> Result<Self, Error> {
        let (target, module) = (generic.target, generic.target.module());
        let in_use = Survey::of(module, NodeScope::Everywhere, 1).spaces;
        let unless_generic = |space, other| if space == generic.space { other } else { space };
        let stack = unless_generic(target.alloca_space(), target.private_space().unwrap_or(BORROWED - 1));
        // On a CPU all spaces are one memory, so any of them can stand for that of the host.
        let is_cpu = module.triple().is_empty() || (target.space_for(Role::Global).is_some() && target.is_flat());
        let global = match is_cpu {
            true => Some(u32::from(in_use.contains(&1))),
            false => target.space_for(Role::Global).or(Some(module.default_spaces()[2]).filter(|&space| space != 0)),
        };
        let global = global.filter(|&space| space != generic.space);
        let homes = Self { stack, code: unless_generic(target.code_space(), BORROWED), global };
        match homes.borrowed(generic).find(|space| in_use.contains(space)) {
            Some(space) => Err(Error::refused(format!(
                "cannot lower a module that uses space {space}, as well as a stack or code in the generic space. Move \
                 one of them first"
            ))),
            None => Ok(homes),
        }
    }

    pub fn borrowed(self, generic: Generic) -> impl Iterator<Item = u32> + use<> {
        let lists = Some(BORROWED).filter(|_| self.code == BORROWED || generic.space == 0);
        generic.holds_stack().then_some(self.stack).into_iter().chain(lists)
    }

    pub fn global_or_refusal(self) -> Result<u32, Error> {
        self.global.ok_or_else(|| {
            Error::refused(
                "generic pointers are left after narrowing, and the target has no known space for global memory. Give \
                 the module a GPU's triple, or name that space in the data layout, as with `G1`",
            )
        })
    }
}

pub fn refusal<'c>(generic: Generic<'_, 'c>, value: Value<'c>, reason: &str) -> Error {
    Error::refused(format!("cannot lower {}: {reason}", describe(generic.target.module(), value)))
}

/// Says whether it changed anything that will stay changed.
pub fn prepare(generic: Generic, homes: Homes) -> Result<bool, Error> {
    let module = generic.target.module();
    let mut changed = move_kernel_parameters(generic, homes)? | move_variables(generic, homes)?;
    changed |= pass_copies_by_address(generic, homes)?;
    let allocas = module.instructions().filter(|instruction| instruction.opcode() == Opcode::Alloca);
    let allocas = choices(generic, allocas.map(|alloca| alloca.value()), homes.stack);
    apply_to_allocas(module, &allocas);
    move_functions(generic, homes);
    let lists = module.variables().filter(|variable| variable.is_reserved());
    lists.for_each(|list| changed |= keep_pointers_in(generic, list));
    Ok(changed || !allocas.is_empty())
}

fn choices<'c>(generic: Generic, values: impl Iterator<Item = Value<'c>>, to: u32) -> Vec<Choice<'c>> {
    values.filter(|value| value.ty().space() == Some(generic.space)).map(|value| Choice { value, to }).collect()
}

pub fn move_functions(generic: Generic, homes: Homes) {
    let module = generic.target.module();
    apply_to_functions(module, &choices(generic, module.functions().map(Function::value), homes.code));
}

/// A host can only pass global memory, and binds a buffer only to a pointer.
fn move_kernel_parameters(generic: Generic, homes: Homes) -> Result<bool, Error> {
    let (module, kernels) = (generic.target.module(), kernels(generic.target.module()));
    let has_generic =
        |kernel: &Function| kernel.arguments().any(|argument| argument.ty().space() == Some(generic.space));
    let moving: Vec<Function> = module.definitions().filter(|own| kernels.contains(own) && has_generic(own)).collect();
    let mut parameters = Vec::new();
    for &kernel in &moving {
        copying_obstacle(kernel).map_or(Ok(()), |reason| Err(refusal(generic, kernel.value(), reason)))?;
        for Choice { value, to } in choices(generic, kernel.arguments(), homes.stack) {
            let is_copy = kernel.attributes().parameter_has(value.argument_index(), "byval");
            parameters.push(Choice { value, to: if is_copy { to } else { homes.global_or_refusal()? } });
        }
    }
    separate_called_kernels(generic.target, moving.into_iter());
    apply_to_params(module, &parameters);
    Ok(!parameters.is_empty())
}

fn move_variables(generic: Generic, homes: Homes) -> Result<bool, Error> {
    let (module, mut moving) = (generic.target.module(), Vec::new());
    for variable in module.variables().filter(|own| own.ty().space() == Some(generic.space) && !own.is_reserved()) {
        let to = homes.global_or_refusal()?;
        if let Some(reason) = variable_obstacle(generic.target, variable, generic.space, to) {
            return Err(refusal(generic, variable.value(), &format!("it has to move to global memory, but {reason}")));
        }
        moving.push(Choice { value: variable.value(), to });
    }
    apply_to_variables(module, &moving);
    Ok(!moving.is_empty())
}

/// An integer cannot be `byval`, so the caller makes the copy itself.
fn pass_copies_by_address(generic: Generic, homes: Homes) -> Result<bool, Error> {
    let (module, mut changed) = (generic.target.module(), false);
    for call in module.instructions().filter_map(|instruction| instruction.as_call()).collect::<Vec<_>>() {
        for (index, ty) in generic_copies(generic, call)? {
            let holders = [Some(call.attributes()), call.direct_callee().map(Function::attributes)];
            let stated = holders.iter().flatten().find_map(|holder| holder.list()?.alignment(Place::parameter(index)));
            let size = module.size_of(ty).filter(|_| !call.is_musttail());
            let size =
                size.ok_or_else(|| refusal(generic, call.value(), "its `byval` argument cannot be copied here"))?;
            let alignment = stated.unwrap_or(1).max(module.alignment_of(ty));
            let (copy, slot, builder) = (
                call.function().builder_for_allocas().alloca(ty, homes.stack, alignment),
                call.slot(index as u32),
                Builder::before(*call),
            );
            builder.copy(copy, slot.get(), size, 1);
            slot.set(builder.cast(copy, slot.get().ty()));
            call.drop_tail();
            changed = true;
        }
        changed |= drop_byval(generic, call.attributes(), call.arguments());
    }
    module.functions().for_each(|function| changed |= drop_byval(generic, function.attributes(), function.arguments()));
    Ok(changed)
}

/// The position and the type of each `byval` argument that is a generic pointer.
fn generic_copies<'c>(generic: Generic<'_, 'c>, call: Call<'c>) -> Result<Vec<(usize, Type<'c>)>, Error> {
    let (holders, mut found) = ([Some(call.attributes()), call.direct_callee().map(Function::attributes)], Vec::new());
    for (index, _) in call.arguments().enumerate().filter(|(_, argument)| argument.ty().space() == Some(generic.space))
    {
        let having = |name| holders.iter().flatten().find(|holder| holder.parameter_has(index, name));
        if let Some(name) = STACK_SLOTS.iter().find(|name| having(name).is_some()) {
            return Err(refusal(
                generic,
                call.value(),
                &format!("its `{name}` argument has to stay a generic pointer"),
            ));
        }
        let types = having("byval").and_then(|holder| holder.list()).map_or(Vec::new(), AttributeList::type_attributes);
        found.extend(types.iter().find(|own| own.place == Place::parameter(index)).map(|own| (index, own.ty)));
    }
    Ok(found)
}

fn drop_byval<'c>(generic: Generic, attributes: Attributes<'c>, values: impl Iterator<Item = Value<'c>>) -> bool {
    let is_copy = |&(index, value): &(usize, Value)| {
        value.ty().space() == Some(generic.space) && attributes.parameter_has(index, "byval")
    };
    let copies: Vec<_> = values.enumerate().filter(is_copy).collect();
    let Some(list) = attributes.list().filter(|_| !copies.is_empty()) else { return false };
    let (context, mut sets) = (attributes.ty().context(), list.sets());
    for position in copies.into_iter().map(|(index, _)| Place::parameter(index).position()) {
        sets[position] = sets[position].without_all(context, &["byval"]);
    }
    // Writing to its own copy did not count as writing to memory.
    sets[Place::FUNCTION.position()] = sets[Place::FUNCTION.position()].with_argument_access(context);
    attributes.set_list(AttributeList::from_sets(context, &sets));
    true
}

/// The lists that LLVM reads, such as `llvm.used`, have to go on holding pointers. Those belong in space 0.
fn keep_pointers_in<'c>(generic: Generic<'_, 'c>, list: Global<'c>) -> bool {
    let (leaves, space) =
        (Leaves::new(generic.target.module(), generic.space), if generic.space == 0 { BORROWED } else { 0 });
    let old = list.value_type();
    let entry = old.parts().next().filter(|&entry| !old.is_struct() && !leaves.is_too_large(entry));
    let ty = entry.map_or(old, |entry| old.with_subtypes(&[leaves.narrowed(entry, &mut std::iter::repeat(space))]));
    list.operand_slots().into_iter().for_each(|slot| slot.set(cast_parts(slot.get(), ty)));
    list.set_value_type(ty);
    let own = list.ty().pointing_to(ty);
    list.set_type(if own.space() == Some(generic.space) { own.in_space(space) } else { own });
    ty != old && generic.space != 0
}

/// `Leaves` bounds the recursion.
fn cast_parts<'c>(constant: Value<'c>, ty: Type<'c>) -> Value<'c> {
    if constant.ty() == ty {
        constant
    } else if ty.is_aggregate() {
        let part = |(index, ty)| {
            constant.constant_element(index).map_or_else(|| Type::poison(ty), |part| cast_parts(part, ty))
        };
        ty.constant_of(&(0..).zip(ty.elements()).map(part).collect::<Vec<_>>())
    } else if constant == constant.ty().null() {
        ty.null()
    } else {
        constant.constant_pointer_cast(ty)
    }
}
