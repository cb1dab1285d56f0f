//! `verify-ptrs-as-ints`: checks the form that `replace-ptrs-with-ints` promises. It shares no logic with that pass,
//! so that one mistake cannot hide in both.

use crate::analysis::behind_bitcasts;
use crate::analysis::describe;
use crate::graph::Reach;
use crate::llvm::{AttributeKind, Attributes, Function, Instruction, Opcode, Place, Type, Value, ValueKind};
use crate::passes::prepare;
use crate::targets::{Target, is_amdgpu_entry, kernels};
use crate::{Error, Module, PtrsToIntsOptions};
use rustc_hash::FxHashSet;

const PASSED_AS_POINTER: &str = "byref byval inalloca nest preallocated sret swiftasync swifterror swiftself";
const TAKE_CONSTANTS: &str =
    "coro. eh. gcroot icall.branch.funnel init.trampoline instrprof. localrecover objc.clang.arc.";

/// Checks that a module has the form that [`replace_ptrs_with_ints`](crate::replace_ptrs_with_ints) gives. With
/// `keep_external`, signatures may hold pointers.
///
/// # Errors
///
/// Names the first signature or instruction outside the form.
pub fn verify_ptrs_as_ints(module: &Module, options: &PtrsToIntsOptions) -> Result<(), Error> {
    prepare(module)?;
    let mut checker = Checker {
        module,
        any_signature: options.keep_external || !Target::of(module).passes_like_integers(0),
        called_by_runtime: module
            .resolvers()
            .chain(kernels(module))
            .chain(Target::of(module).functions_read_by_back_end())
            .collect(),
        passed_as_pointer: PASSED_AS_POINTER.split(' ').map(AttributeKind::named).collect(),
        expressions: Reach::default(),
    };
    for function in module.functions() {
        let refuse = |what: &str, problem| {
            Error::refused(format!("{what} {} is outside the form: {problem}", describe(module, function.value())))
        };
        checker.check_signature(function).map_err(|problem| refuse("the signature of", problem))?;
        let mut just_made = FxHashSet::default();
        for instruction in function.instructions() {
            let checked = checker.check(instruction, &just_made);
            checked.map_err(|problem| refuse(&format!("`{}` in", instruction.text()), problem))?;
            match instruction.opcode() {
                Opcode::IntToPtr => drop(just_made.insert(instruction.value())),
                Opcode::PtrToInt | Opcode::BitCast => {}
                _ => just_made.clear(),
            }
        }
    }
    Ok(())
}

type Verdict = Result<(), &'static str>;

fn require(holds: bool, problem: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(problem) }
}

struct Checker<'a, 'c> {
    module: &'a Module<'c>,
    any_signature: bool,
    called_by_runtime: FxHashSet<Function<'c>>,
    passed_as_pointer: Vec<AttributeKind>,
    expressions: Reach<Value<'c>>,
}

impl<'c> Checker<'_, 'c> {
    /// The width, if `ty` is a pointer, or a vector of them, that could be an integer.
    fn width(&self, ty: Type) -> Option<u32> {
        let layout = self.module.pointer_layout(ty.scalar_space()?);
        (!layout.non_integral).then_some(layout.bits)
    }

    fn is_pointer(&self, value: Value) -> bool {
        self.width(value.ty()).is_some()
    }

    fn is_unlike_an_integer(&self, ty: Type) -> bool {
        let space = ty.scalar_space().filter(|_| self.width(ty).is_some());
        space.is_some_and(|space| !Target::of(self.module).passes_like_integers(space))
    }

    /// `function` is defined or called with `signature`.
    fn may_keep_pointers(&self, function: Value<'c>, signature: Type<'c>) -> bool {
        let is_special = |function: Function<'c>| {
            function.is_reserved() || is_amdgpu_entry(function) || self.called_by_runtime.contains(&function)
        };
        self.any_signature
            || function.kind() == ValueKind::InlineAsm
            || function.as_function().is_some_and(is_special)
            || [Some(signature), function.as_function().map(|function| function.value_type())]
                .into_iter()
                .flatten()
                .flat_map(Type::subtypes)
                .any(|&ty| self.is_unlike_an_integer(ty))
    }

    fn is_passed_as_pointer(&self, holder: Attributes<'c>, index: usize) -> bool {
        holder
            .list()
            .is_some_and(|list| self.passed_as_pointer.iter().any(|&kind| list.has(Place::parameter(index), kind)))
    }

    fn check_signature(&self, function: Function<'c>) -> Verdict {
        if self.may_keep_pointers(function.value(), function.value_type()) {
            return Ok(());
        }
        require(self.width(function.value_type().subtypes()[0]).is_none(), "it returns a pointer")?;
        let is_allowed =
            |(index, argument)| !self.is_pointer(argument) || self.is_passed_as_pointer(function.attributes(), index);
        require(function.arguments().enumerate().all(is_allowed), "it takes a pointer")
    }

    fn check(&mut self, instruction: Instruction<'c>, just_made: &FxHashSet<Value<'c>>) -> Verdict {
        use Opcode::*;
        let (opcode, gives_pointer) = (instruction.opcode(), self.is_pointer(instruction.value()));
        let callee = instruction.as_call().map(|call| behind_bitcasts(call.callee_slot().get()));
        let intrinsic = instruction.intrinsic_name().strip_prefix("llvm.");
        let takes_constants = instruction.is_pad()
            || callee.is_some_and(|callee| callee.kind() == ValueKind::InlineAsm)
            || intrinsic.is_some_and(|name| TAKE_CONSTANTS.split(' ').any(|start| name.starts_with(start)));
        let has_expression = instruction.operands().any(|operand| self.holds_expression(operand));
        require(takes_constants || !has_expression, "it holds a constant expression")?;

        let source = || instruction.operand(0);
        match opcode {
            IntToPtr if gives_pointer => {
                require(
                    source().ty().scalar_bits() == self.width(instruction.ty()),
                    "the integer is not as wide as the pointer",
                )?;
                let is_round_trip = source().operation() == Some(PtrToInt)
                    && source().operand(0).ty().scalar_space() == instruction.ty().scalar_space();
                require(!is_round_trip, "it undoes a `ptrtoint`")?;
                return require(instruction.uses().count() == 1, "an `inttoptr` must have exactly one use");
            }
            PtrToInt if self.is_pointer(source()) => {
                require(
                    instruction.ty().scalar_bits() == self.width(source().ty()),
                    "the integer is not as wide as the pointer",
                )?;
                return require(is_origin(source()), "it casts a pointer that is no origin");
            }
            BitCast if gives_pointer => {
                // Some calls are only valid while they do not name their callee.
                let hides_callee = source().kind() == ValueKind::Function
                    && instruction
                        .uses()
                        .any(|slot| slot.user().as_call().is_some_and(|call| call.callee_slot() == slot));
                return require(
                    is_origin(source()) && (source().ty() != instruction.ty() || hides_callee),
                    "it is a needless bitcast of a pointer",
                );
            }
            Alloca | AddrSpaceCast | BytesToPtr | VAArg | ExtractValue | AtomicRMW | LandingPad => {}
            _ => require(
                !gives_pointer
                    || instruction
                        .as_call()
                        .zip(callee)
                        .is_some_and(|(call, callee)| self.may_keep_pointers(callee, call.signature())),
                "it gives a pointer",
            )?,
        }

        for (index, operand) in instruction.operands().enumerate().filter(|&(_, operand)| self.is_pointer(operand)) {
            require(self.may_consume(instruction, index, callee), "it takes a pointer where an integer belongs")?;
            let is_in_place =
                operand.operation() != Some(IntToPtr) || operand.is_constant() || just_made.contains(&operand);
            require(is_in_place, "its `inttoptr` does not stand just before it")?;
        }
        Ok(())
    }

    fn may_consume(&self, user: Instruction<'c>, index: usize, callee: Option<Value<'c>>) -> bool {
        use Opcode::*;
        match (user.opcode(), user.as_call().zip(callee)) {
            (_, Some((call, callee))) => {
                index >= call.argument_count() as usize
                    || self.may_keep_pointers(callee, call.signature())
                    || self.is_unlike_an_integer(call.operand(index as u32).ty())
                    || self.is_passed_as_pointer(call.attributes(), index)
                    || callee
                        .as_function()
                        .is_some_and(|function| self.is_passed_as_pointer(function.attributes(), index))
            }
            (Store, _) => index == 1,
            (Ret, _) => self.may_keep_pointers(user.function().value(), user.function().value_type()),
            (Load | AtomicRMW | AtomicCmpXchg | VAArg | IndirectBr, _) => true,
            (AddrSpaceCast | PtrToBytes | InsertValue | Resume, _) => true,
            _ => user.is_pad(),
        }
    }

    fn holds_expression(&mut self, operand: Value<'c>) -> bool {
        let is_number_in_all_lanes =
            |vector: Value| vector.splat_value().is_some_and(|lane| lane.kind() == ValueKind::Data);
        matches!(operand.kind(), ValueKind::Aggregate | ValueKind::Expression)
            && self.expressions.from(operand, |built, parts| {
                parts.extend(built.parts().filter(|_| built.kind() == ValueKind::Aggregate));
                built.kind() == ValueKind::Expression && !is_number_in_all_lanes(built)
            })
    }
}

/// Any other instruction that gives a pointer is either an origin or reported by itself.
fn is_origin(pointer: Value) -> bool {
    !matches!(pointer.operation(), Some(Opcode::IntToPtr | Opcode::BitCast))
}
