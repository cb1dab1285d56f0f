//! Where private and generic pointers shared a space, stack slots, variables and `byval` copies have come out generic.
//! Each gets its own space behind a cast.

use super::code::Inventory;
use super::route::{Route, refusal};
use crate::Error;
use crate::analysis::underlying_object;
use crate::analysis::{direct_calls, intrinsic_calls};
use crate::llvm::{
    AttributeKind, Attributes, Builder, Call, Function, Global, Instruction, Module, Opcode, Place, Type, Value,
};
use crate::rewrite::moves::{
    Choice, apply_to_allocas, apply_to_params, apply_to_variables, move_local, variable_obstacle,
};
use crate::rewrite::{Survey, redeclare};
use crate::targets::Role;
use rustc_hash::FxHashSet;

/// These give or take an address on the stack.
const STACK_INTRINSICS: [&str; 3] = ["llvm.stacksave", "llvm.stackrestore", "llvm.frameaddress"];

/// What a `byval` or a `byref` parameter points to.
#[derive(Clone, Copy)]
pub struct Passed<'c> {
    pub index: usize,
    pub ty: Type<'c>,
    pub alignment: Option<u64>,
}

/// The parameters of a function or a call that have `attribute`.
pub fn passed<'c>(holder: Attributes<'c>, attribute: &'static str) -> Vec<Passed<'c>> {
    let Some(list) = holder.list() else { return Vec::new() };
    let mut attributes = list.type_attributes();
    attributes.retain(|found| found.kind == AttributeKind::named(attribute));
    let describe =
        |place: Place, ty| Some(Passed { index: place.parameter_index()?, ty, alignment: list.alignment(place) });
    attributes.into_iter().filter_map(|found| describe(found.place, found.ty)).collect()
}

impl<'c> Passed<'c> {
    /// A new stack slot of `function` that can hold a copy.
    pub fn slot_in(self, module: &Module<'c>, function: Function<'c>, stack: u32) -> Value<'c> {
        let start = Builder::before(function.instructions().next().expect("the function has a body"));
        start.alloca(self.ty, stack, self.alignment.unwrap_or(1).max(module.alignment_of(self.ty)))
    }

    pub fn copy(self, module: &Module<'c>, builder: Builder<'c>, to: Value<'c>, from: Value<'c>) {
        builder.copy(to, from, module.size_of(self.ty).unwrap_or(0), self.alignment.unwrap_or(1));
    }
}

fn space_of(pointer: Value) -> u32 {
    pointer.ty().space().expect("the value is a pointer")
}

fn variables<'c>(module: &Module<'c>) -> impl Iterator<Item = Global<'c>> + use<'c> {
    module.variables().filter(|variable| !variable.is_reserved())
}

/// The space for a variable that the map sends to `space`.
fn home_of_variable(route: &Route, space: u32) -> u32 {
    let is_homeless =
        space == route.generic || (space == route.new.alloca_space() && route.new.has_only_stack_in_private());
    if is_homeless { route.new.space_for(Role::Global).unwrap_or(space) } else { space }
}

/// A CPU has one copy of each variable, where a GPU has one for each work group or work item.
pub fn check_sharing(module: &Module, route: &Route, static_locals: bool) -> Result<(), Error> {
    let is_leaving_gpu = route.new.is_flat() && !route.old.is_flat();
    for variable in variables(module).filter(|variable| is_leaving_gpu && !variable.is_read_only()) {
        let space = space_of(variable.value());
        let reason = match route.old.language_role(space) {
            Some(Role::Local) if !static_locals => {
                "is in local memory, and on a CPU all work groups would share it. Run `pack-variables<space=local>` first, \
                 or if they run one at a time, say so with the option `static-locals`"
            }
            // SPIR's space 0 also serves for variables that a front end has given no space.
            Some(Role::Private) if space != 0 => {
                "is in private memory, and on a CPU all work items would share it. Make it an alloca"
            }
            _ => continue,
        };
        if variable.is_used() || !(variable.is_local() || variable.is_declaration()) {
            return Err(refusal(module, variable.value(), reason));
        }
    }
    Ok(())
}

pub fn check<'c>(
    module: &Module<'c>,
    route: &Route<'_, 'c>,
    survey: &Survey,
    inventory: &Inventory<'c>,
    converted: &FxHashSet<Call<'c>>,
) -> Result<(), Error> {
    for variable in variables(module) {
        let own = space_of(variable.value());
        let from = route.spaces.get(own);
        let to = home_of_variable(route, from);
        if from == to {
            continue;
        }
        if from != route.generic && variable.is_used() {
            let way_out = format!("Make private pointers generic, with <{own}={}>", route.generic);
            return Err(refusal(
                module,
                variable.value(),
                &format!("is a private variable, which the new target has no place for. {way_out}"),
            ));
        }
        if let Some(reason) = variable_obstacle(route.new, variable, from, to) {
            return Err(refusal(
                module,
                variable.value(),
                &format!("cannot go to global memory: {reason}. Put it there yourself"),
            ));
        }
    }
    let stack = route.new.alloca_space();
    if route.generic == stack || !survey.has_indirect_calls {
        return Ok(());
    }
    for &call in inventory.calls.iter().filter(|call| call.direct_callee().is_none() && !converted.contains(call)) {
        let is_off_stack = |copy: &Passed| route.spaces.get(space_of(call.operand(copy.index as u32))) != stack;
        if passed(call.attributes(), "byval").iter().any(is_off_stack) {
            return Err(refusal(
                module,
                call.value(),
                "passes a `byval` copy to a function that it does not name. Pass a pointer",
            ));
        }
    }
    Ok(())
}

pub fn apply<'c>(module: &Module<'c>, route: &Route, allocas: &[Instruction<'c>]) {
    let stack = route.new.alloca_space();
    apply_to_allocas(
        module,
        &allocas.iter().map(|alloca| Choice { value: alloca.value(), to: stack }).collect::<Vec<_>>(),
    );

    if route.generic != stack {
        intrinsic_calls(module, |name| STACK_INTRINSICS.contains(&name))
            .into_iter()
            .for_each(|call| use_stack_space(module, call, stack));
    }

    let homes = variables(module)
        .map(|variable| Choice { value: variable.value(), to: home_of_variable(route, space_of(variable.value())) });
    apply_to_variables(module, &homes.filter(|home| home.to != space_of(home.value)).collect::<Vec<_>>());
    let [.., usual] = module.default_spaces();
    for list in module.variables().filter(|variable| variable.is_reserved() && !variable.is_used()) {
        list.set_type(list.ty().in_space(usual));
    }
}

/// Takes the `byval` parameters that are still generic to the stack's space.
pub fn apply_to_copies(module: &Module, route: &Route) {
    let (stack, mut copies) = (route.new.alloca_space(), Vec::new());
    for function in module.functions().filter(|function| route.generic != stack && !function.is_reserved()) {
        for copy in passed(function.attributes(), "byval") {
            let parameter = function.argument(copy.index);
            if space_of(parameter) != stack {
                direct_calls(function).for_each(|call| pass_from_stack(module, call, copy, stack));
                copies.push(Choice { value: parameter, to: stack });
            }
        }
    }
    apply_to_params(module, &copies);
}

/// The argument is about to be cast to the stack's space, so it has to point there.
fn pass_from_stack<'c>(module: &Module<'c>, call: Call<'c>, copy: Passed<'c>, stack: u32) {
    let slot = call.slot(copy.index as u32);
    if underlying_object(slot.get()).operation() != Some(Opcode::Alloca) {
        let (own, here) = (copy.slot_in(module, call.function(), stack), Builder::before(*call));
        copy.copy(module, here, own, slot.get());
        slot.set(here.cast(own, slot.get().ty()));
    }
}

fn use_stack_space<'c>(module: &Module<'c>, call: Call<'c>, stack: u32) {
    let on_stack = |&ty: &Type<'c>| if ty.space().is_some() { ty.in_space(stack) } else { ty };
    let signature =
        call.signature().with_subtypes(&call.signature().subtypes().iter().map(on_stack).collect::<Vec<_>>());
    if signature == call.signature() || !call.intrinsic().is_some_and(|intrinsic| intrinsic.accepts(signature)) {
        return;
    }
    if call.ty().is_void() {
        call.slot(0).set(Builder::before(*call).cast(call.operand(0), signature.subtypes()[1]));
    } else {
        move_local(call.value(), stack, call.uses().collect(), call.builder_after());
    }
    redeclare(module, call);
}
