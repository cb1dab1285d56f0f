//! CUDA has no `printf`. Its `vprintf` takes the format, and a struct with the values.

use super::route::{Route, refusal};
use crate::Error;
use crate::analysis::{Flow, direct_calls, flow_of};
use crate::graph::post_order;
use crate::llvm::{Arithmetic, Builder, Call, Function, Global, Module, Opcode, Type, Value, ValueKind};
use crate::targets::Role;
use crate::targets::printf::{CudaFormat, MOST_PRINTED, Printed, Reading, for_cuda};

const PRINTF: &[u8] = b"printf";
const VPRINTF: &[u8] = b"vprintf";
const VALUE_ALIGNMENT: u64 = 8;

/// A literal that a call may be given, and the formats that stand for it.
type Candidate<'c> = (Global<'c>, Vec<CudaFormat>);

enum Format<'c> {
    /// The optimizer merges calls, so there may be several. All take the same values.
    Literals(Vec<Candidate<'c>>),
    /// CUDA reads it as it is, and gets these values.
    Unknown(Vec<Printed>),
}

#[derive(Default)]
pub struct Printing<'c> {
    declarations: Vec<Function<'c>>,
    calls: Vec<(Call<'c>, Format<'c>)>,
}

/// C++ for OpenCL mangles the name.
fn declared_printf<'c>(module: &Module<'c>, route: &Route) -> Vec<Function<'c>> {
    let is_printf = |function: &Function| {
        let is_named =
            function.has_name(PRINTF) || (route.dialect.is_opencl && function.name_starts_with(b"_Z6printfP"));
        function.is_declaration() && is_named
    };
    if route.goes_to_cuda() { module.functions().filter(is_printf).collect() } else { Vec::new() }
}

fn text_of(variable: Global) -> Option<Vec<u8>> {
    let is_text = |content: &Value| {
        content.ty().is_aggregate() && content.ty().subtypes().first().and_then(|ty| ty.scalar_bits()) == Some(8)
    };
    let content =
        variable.initializer().filter(is_text).filter(|_| variable.is_read_only() && !variable.is_interposable())?;
    let letters = (0..).map_while(|index| content.constant_element(index)?.as_integer());
    Some(letters.take_while(|&letter| letter != 0).map(|letter| letter as u8).collect())
}

/// The strings whose start `pointer` may be, if all are known.
fn literals<'c>(module: &Module<'c>, pointer: Value<'c>) -> Option<Vec<(Global<'c>, Vec<u8>)>> {
    let sources = |value: Value<'c>| {
        let operands = match flow_of(value) {
            Flow::Merge(operands) => operands,
            Flow::BitCast | Flow::SpaceCast => 0..1,
            Flow::Gep if value.as_gep().and_then(|gep| gep.constant_offset(module)) == Some(0) => 0..1,
            _ => 0..0,
        };
        operands.map(move |index| value.operand(index))
    };
    let ends = post_order([pointer], sources).into_iter().filter(|&value| sources(value).next().is_none());
    let variable = |end: Value<'c>| end.as_global().filter(|_| end.kind() == ValueKind::Variable);
    ends.map(|end| Some((variable(end)?, text_of(variable(end)?)?)))
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
}

fn fits(printed: Printed, types: &[Type]) -> bool {
    types.get(printed.argument).is_some_and(|&ty| {
        let has_the_lanes = printed.lane.map(|(_, lanes)| lanes) == ty.is_vector().then(|| ty.lanes());
        let is_whole_number = ty.scalar_bits().is_some() || ty.space().is_some();
        has_the_lanes && if printed.reading == Reading::Float { ty.scalar().is_float() } else { is_whole_number }
    })
}

/// What the types of the arguments say, where the format is not known.
fn by_types(types: &[Type]) -> Vec<Printed> {
    let reading = |ty: Type| match ty.scalar_bits() {
        Some(bits) => Reading::Integer { bits: if bits > 32 { 64 } else { 32 }, is_signed: true },
        None if ty.is_float() => Reading::Float,
        None => Reading::Pointer,
    };
    types.iter().enumerate().map(|(argument, &ty)| Printed { argument, lane: None, reading: reading(ty) }).collect()
}

fn format_of<'c>(
    module: &Module<'c>,
    call: Call<'c>,
    has_short_directives: &dyn Fn() -> bool,
) -> Result<Format<'c>, &'static str> {
    let types: Vec<Type> = call.arguments().skip(1).map(Value::ty).collect();
    let Some(literals) = literals(module, call.operand(0)) else {
        let values = by_types(&types);
        let is_plain = values.len() <= MOST_PRINTED && values.iter().all(|&value| fits(value, &types));
        return match is_plain && !has_short_directives() {
            true => Ok(Format::Unknown(values)),
            false => Err("has a format that CUDA may not read, and that is not known here. Give it a string literal"),
        };
    };
    let translate = |(variable, text): (Global<'c>, Vec<u8>)| {
        let formats = for_cuda(&text, |argument| types.get(argument)?.scalar_bits())?;
        formats
            .iter()
            .flat_map(|format| &format.values)
            .all(|&value| fits(value, &types))
            .then_some((variable, formats))
    };
    let candidates: Vec<Candidate> = (literals.into_iter().map(translate).collect::<Option<_>>())
        .ok_or("has a directive that CUDA lacks, or that does not fit its argument. Mend the format")?;
    let values = |(_, formats): &Candidate| formats.iter().map(|format| format.values.clone()).collect::<Vec<_>>();
    match candidates.iter().all(|candidate| values(candidate) == values(&candidates[0])) {
        true => Ok(Format::Literals(candidates)),
        false => Err("chooses between formats that read their arguments differently. Retarget before optimizing"),
    }
}

impl<'c> Printing<'c> {
    pub fn plan(module: &Module<'c>, route: &Route) -> Result<Self, Error> {
        let mut declarations = declared_printf(module, route);
        declarations.retain(|printf| printf.is_used());
        let is_plain = |call: &Call| {
            let takes_format = call.argument_count() > 0 && call.operand(0).ty().space().is_some();
            call.opcode() == Opcode::Call && takes_format && call.ty().scalar_bits() == Some(32)
        };
        let mut calls: Vec<Call> = Vec::new();
        for &printf in &declarations {
            let own: Vec<Call> = direct_calls(printf).filter(is_plain).collect();
            if printf.has_more_uses_than(own.len() as u32) || module.global_named(VPRINTF).is_some() {
                let reason =
                    "becomes CUDA's `vprintf`, so it must be called directly, and nothing else may have that name";
                return Err(refusal(module, printf.value(), reason));
            }
            calls.extend(own);
        }
        let found = std::cell::OnceCell::new();
        let has_hh = |text: Vec<u8>| text.contains(&b'%') && text.windows(2).any(|pair| pair == b"hh");
        let has_short_directives = || *found.get_or_init(|| module.variables().filter_map(text_of).any(has_hh));
        let plan = |call: Call<'c>| match call.is_used() && !route.dialect.is_opencl {
            true => Err("gives the number of letters, which CUDA does not. Leave its result unused"),
            false => Ok((call, format_of(module, call, &has_short_directives)?)),
        };
        let planned = calls.into_iter().map(|call| plan(call).map_err(|reason| refusal(module, call.value(), reason)));
        Ok(Self { declarations, calls: planned.collect::<Result<_, _>>()? })
    }

    pub fn replaces(&self, call: Call<'c>) -> bool {
        !self.declarations.is_empty() && call.direct_callee().is_some_and(|callee| self.declarations.contains(&callee))
    }

    pub fn apply(self, module: &Module<'c>, route: &Route) {
        let context = module.context();
        let (int, bytes) = (context.integer_type(32), context.integer_type(8).pointer_in(route.generic));
        if self.calls.is_empty() {
            return;
        }
        let vprintf = module.add_function(VPRINTF, int.function_of(&[bytes, bytes], false), false);
        for (call, format) in self.calls {
            let builder = Builder::before(*call);
            let print = |text: Value<'c>, values: &[Printed]| {
                let buffer = pack(module, call, values, route.generic).unwrap_or(bytes.null());
                builder.call_with(vprintf, &[text, buffer].map(|pointer| builder.cast(pointer, bytes)))
            };
            let results: Vec<Value> = match format {
                Format::Unknown(values) => vec![print(call.operand(0), &values)],
                Format::Literals(all) => {
                    let parts = all[0].1.iter().enumerate();
                    parts
                        .map(|(part, first)| print(choose_text(module, route, call, &all, part), &first.values))
                        .collect()
                }
            };
            if call.is_used() {
                // OpenCL's gives 0, or -1 for a failure.
                let any = results.into_iter().reduce(|first, second| builder.arithmetic(Arithmetic::Or, first, second));
                let has_failed = builder.arithmetic(Arithmetic::LShr, any.expect("there is a call"), int.integer(31));
                call.replace_all_uses_with(builder.arithmetic(Arithmetic::Sub, int.null(), has_failed));
            }
            call.erase();
        }
    }
}

/// Call it when nothing holds the declaration any more.
pub fn erase_printf(module: &Module, route: &Route) {
    declared_printf(module, route).into_iter().filter(|printf| !printf.is_used()).for_each(Function::erase);
}

/// The new format for one `part` of whichever literal `call` is given.
fn choose_text<'c>(
    module: &Module<'c>,
    route: &Route,
    call: Call<'c>,
    all: &[Candidate<'c>],
    part: usize,
) -> Value<'c> {
    let (builder, given, letter) = (Builder::before(*call), call.operand(0), module.context().integer_type(8));
    let global = route.new.space_for(Role::Global).expect("the target is known");
    let define = |(_, formats): &Candidate| {
        let letters: Vec<Value> =
            formats[part].text.iter().chain(&[0]).map(|&code| letter.integer(code.into())).collect();
        let content = letter.array_of(letters.len() as u32).constant_of(&letters);
        module.define_constant(b"format", content, global).constant_pointer_cast(letter.pointer_in(global))
    };
    all[1..].iter().fold(define(&all[0]), |others, candidate| {
        let is_given = builder.equality(given, candidate.0.constant_pointer_cast(given.ty()), true);
        builder.select(is_given, define(candidate), others)
    })
}

/// A stack slot with the values, each as C promotes it, if there are any.
fn pack<'c>(module: &Module<'c>, call: Call<'c>, values: &[Printed], generic: u32) -> Option<Value<'c>> {
    let (builder, context) = (Builder::before(*call), module.context());
    let promoted = |printed: &Printed| {
        let whole = call.operand(1 + printed.argument as u32);
        let value = printed.lane.map_or(whole, |(lane, _)| builder.part(whole, lane));
        let widen = |value, bits, is_signed| match is_signed {
            true => builder.signed_cast(value, context.integer_type(bits)),
            false => builder.cast(value, context.integer_type(bits)),
        };
        match printed.reading {
            Reading::Integer { bits, is_signed } => widen(widen(value, bits, is_signed), bits.max(32), is_signed),
            Reading::Float => builder.cast(value, context.double_type()),
            Reading::Pointer => builder.cast(value, context.integer_type(8).pointer_in(generic)),
        }
    };
    let values: Vec<Value> = Some(values.iter().map(promoted).collect()).filter(|_| !values.is_empty())?;
    let ty = context.literal_struct(&values.iter().map(|value| value.ty()).collect::<Vec<_>>(), false);
    let start = Builder::before(call.function().instructions().next().expect("the function has a body"));
    let slot = start.alloca(ty, generic, VALUE_ALIGNMENT);
    for (index, value) in (0..).zip(values) {
        builder.store(value, builder.offset(slot, module.offset_in(ty, index)), module.alignment_of(value.ty()));
    }
    Some(slot)
}
