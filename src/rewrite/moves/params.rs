//! Moves parameters, and updates direct calls.

use super::{Choice, move_local};
use crate::Module;
use crate::analysis::{Flow, direct_calls, flow_of};
use crate::llvm::{Builder, Call, Function, Type, Value};
use crate::rewrite::{
    SignatureChange, forget_changed_variants, restate_metal_spaces, retype_behind_casts, settle_if_direct,
};
use crate::targets::Target;
use rustc_hash::FxHashMap;

/// The move of some parameters of one function.
pub struct ParameterMove<'c> {
    pub function: Function<'c>,
    pub parameters: Vec<Choice<'c>>,
    pub change: SignatureChange<'c>,
    pub calls: Vec<Call<'c>>,
}

/// The parameters of each function stand together in `chosen`.
pub fn apply_to_params<'c>(module: &Module<'c>, chosen: &[Choice<'c>]) {
    apply(module, &by_function(chosen).map(|parameters| ParameterMove::new(module, parameters)).collect::<Vec<_>>());
}

pub fn by_function<'a, 'c>(chosen: &'a [Choice<'c>]) -> impl Iterator<Item = &'a [Choice<'c>]> {
    chosen.chunk_by(|first, second| first.value.function() == second.value.function())
}

fn apply<'c>(module: &Module<'c>, moves: &[ParameterMove<'c>]) {
    if moves.is_empty() {
        return;
    }
    let new_types = moves.iter().map(|planned| (planned.function.value(), planned.new_function_type()));
    retype_behind_casts(module, &new_types.collect::<Vec<_>>());
    moves.iter().for_each(|planned| planned.apply_inside());
    moves.iter().for_each(|planned| planned.apply_to_calls(module));
    forget_changed_variants(module);
    let changes: FxHashMap<_, _> = moves.iter().map(|planned| (planned.function, &planned.change)).collect();
    restate_metal_spaces(module, |kernel, index, stated| {
        let change = changes.get(&kernel).filter(|change| change.changes_argument(index));
        change.and_then(|change| change.signature.subtypes()[1 + index].space()).unwrap_or(stated)
    });
}

impl<'c> ParameterMove<'c> {
    pub fn new(module: &Module<'c>, parameters: &[Choice<'c>]) -> Self {
        let function = parameters[0].value.function();
        let (old, mut types) = (function.value_type(), function.value_type().subtypes().to_vec());
        for parameter in parameters {
            types[1 + parameter.value.argument_index()] = parameter.new_type();
        }
        let change = SignatureChange::to_spaces(Target::of(module), old, old.with_subtypes(&types));
        Self { function, parameters: parameters.to_vec(), change, calls: direct_calls(function).collect() }
    }

    pub fn new_function_type(&self) -> Type<'c> {
        self.function.ty().pointing_to(self.change.signature)
    }

    fn apply_inside(&self) {
        if !self.function.is_declaration() {
            let entry = self.function.entry_builder();
            self.parameters
                .iter()
                .for_each(|&Choice { value, to }| move_local(value, to, value.uses().collect(), entry));
        }
        self.change.apply_to_function(self.function, self.change.attributes(self.function.attributes().list()));
    }

    fn apply_to_calls(&self, module: &Module<'c>) {
        // A call that named the function with the wrong signature may now have the right one.
        let now_direct: Vec<Call> = direct_calls(self.function).collect();
        now_direct.into_iter().for_each(|call| settle_if_direct(module, call));
        for &call in &self.calls {
            for Choice { value: parameter, .. } in &self.parameters {
                let slot = call.slot(parameter.argument_index() as u32);
                let argument = before_cast_from(module, slot.get(), parameter.ty()).unwrap_or(slot.get());
                slot.set(Builder::before(*call).cast(argument, parameter.ty()));
            }
            self.change.apply_to_call(call, self.change.attributes(call.attributes().list()));
            call.callee_slot().set(self.function.value());
        }
    }
}

/// The pointer in the space of `ty` that `argument` is a cast of, unless that cast may have lost bits.
fn before_cast_from<'c>(module: &Module<'c>, argument: Value<'c>, ty: Type<'c>) -> Option<Value<'c>> {
    let source = (flow_of(argument) == Flow::SpaceCast).then(|| argument.operand(0))?;
    let bits = |pointer: Value| Some(module.pointer_layout(pointer.ty().space()?).bits);
    Some(source).filter(|_| source.ty().space() == ty.space() && bits(source) <= bits(argument))
}
