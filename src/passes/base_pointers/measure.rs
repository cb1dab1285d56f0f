//! Answers the queries that `twins` cannot answer alone: offsets where a pointer is no number, and Julia's array data.

use super::BasePointerOptions;
use super::problem::Problem;
use super::web::{Id, Part, Parts, Purpose, Web, fit};
use crate::llvm::{Builder, Function, Instruction, Module, Value};

pub struct Measures<'a, 'c> {
    parts: Parts<'a, 'c>,
    /// The queries that it answers, each with its pointer and the part of that.
    queries: Vec<(Instruction<'c>, Id, Part)>,
}

impl<'a, 'c> Measures<'a, 'c> {
    /// Takes its share of the queries out of `calls`, and changes nothing.
    pub fn new(
        module: &'a Module<'c>,
        function: Function<'c>,
        calls: &mut Vec<Instruction<'c>>,
        options: &BasePointerOptions,
    ) -> Result<Self, Problem<'c>> {
        let is_number = |pointer: Value| {
            !options.is_julia
                && pointer.ty().scalar_space().is_some_and(|space| !module.pointer_layout(space).non_integral)
        };
        let part_for = |call: Instruction| match call.ty().space() {
            None => (!is_number(call.operand(0))).then_some(Part::Offset),
            Some(_) => options.is_array_data(call.ty()).then_some(Part::Start),
        };
        let pointers: Vec<Value> =
            calls.iter().filter(|&&call| part_for(call).is_some()).map(|call| call.operand(0)).collect();
        let web = Web::new(module, function, &pointers, options, Purpose::Measuring);
        let mut queries = Vec::new();
        for call in std::mem::take(calls) {
            let measured = part_for(call).zip(web.id_of(call.operand(0)));
            match measured.map(|(part, id)| (part, id, web[id].obstacle)) {
                Some((part, id, None)) => queries.push((call, id, part)),
                Some((_, _, Some((culprit, reason)))) if options.is_julia => {
                    return Err(Problem::Unmeasured(culprit, reason));
                }
                _ => calls.push(call),
            }
        }
        Ok(Self { parts: Parts::new(module, function, web), queries })
    }

    /// Each of its queries with the answer. The other queries come first, as their twins may freeze conditions.
    pub fn answers(mut self) -> Vec<(Instruction<'c>, Value<'c>)> {
        for part in [Part::Start, Part::Offset] {
            let wanted: Vec<Id> = self.queries.iter().filter(|query| query.2 == part).map(|query| query.1).collect();
            self.parts.make(part, &wanted);
        }
        let answer = |&(call, id, part): &(Instruction<'c>, Id, Part)| {
            let builder = Builder::before(call);
            let answer = fit(builder, self.parts.get(id, part), call.ty());
            // That may be another query, which is about to be replaced.
            (
                call,
                if answer.as_call().is_some_and(|call| call.intrinsic().is_some()) {
                    builder.disguise(answer)
                } else {
                    answer
                },
            )
        };
        self.queries.iter().map(answer).collect()
    }
}
