//! Goes back from a pointer to see whether it may hold a number that is no address in its space.

use crate::analysis::known_callee;
use crate::analysis::whole_accesses;
use crate::analysis::{Flow, TakenAddresses, behind_casts, direct_calls, flow_of, trail};
use crate::graph::{Reach, post_order};
use crate::llvm::{Module, Opcode, Use, Value, ValueKind};
use crate::passes::retarget::route::Route;
use rustc_hash::{FxHashMap, FxHashSet};

/// The most that a mask or a tag may change about an address.
const LOW_BITS: i64 = 1 << 16;

/// What is stored in one alloca.
struct Stores {
    /// Where integers other than 0 are stored. `None` is an offset that is not known.
    offsets_of_numbers: FxHashSet<Option<u64>>,
    /// Whether it is one pointer that is only ever null.
    holds_only_null: bool,
}

pub struct Origins<'a, 'c> {
    route: &'a Route<'a, 'c>,
    /// For each space, the integers that may be no address in it.
    numbers: FxHashMap<u32, Reach<Value<'c>>>,
    stores: FxHashMap<Value<'c>, Stores>,
    taken: TakenAddresses<'c>,
}

impl<'a, 'c> Origins<'a, 'c> {
    pub fn new(route: &'a Route<'a, 'c>) -> Self {
        let (numbers, stores) = Default::default();
        Self { route, numbers, stores, taken: TakenAddresses::with_used_lists() }
    }

    /// For an `inttoptr`, a GEP or a load.
    pub fn may_be_number(&mut self, pointer: Value<'c>) -> bool {
        let (source, module) = (pointer.operand(0), self.route.old.module());
        match (pointer.operation(), pointer.ty().scalar_space()) {
            (Some(Opcode::IntToPtr), Some(space)) => {
                let (bits, taken) = (self.route.old.pointer_layout(space).bits, &mut self.taken);
                let mut is_foreign = |number, inputs: &mut _| !comes_from_address(number, (space, bits), inputs, taken);
                self.numbers.entry(space).or_default().from(source, &mut is_foreign)
            }
            // It may read what was stored as a number, as from a union.
            (Some(Opcode::Load), _) => place_in_alloca(module, source).is_some_and(|(alloca, offset)| {
                let stored = &self.stores_in(alloca).offsets_of_numbers;
                offset.is_some() && stored.contains(&offset)
            }),
            // An offset from null is a number.
            _ if source.operation() == Some(Opcode::Load) => place_in_alloca(module, source.operand(0))
                .is_some_and(|(alloca, _)| self.stores_in(alloca).holds_only_null),
            _ => is_zero(source),
        }
    }

    fn stores_in(&mut self, alloca: Value<'c>) -> &Stores {
        let module = self.route.old.module();
        self.stores.entry(alloca).or_insert_with(|| {
            let derived =
                |pointer: Value<'c>| pointer.uses().map(Use::user).filter(|&user| keeps_object(flow_of(user)));
            let users = post_order([alloca], derived).into_iter().flat_map(Value::uses).map(Use::user);
            let values: Vec<Value> = users.filter(|user| user.operation() == Some(Opcode::Store)).collect();
            let of_numbers = values
                .iter()
                .filter(|store| store.operand(0).ty().scalar_bits().is_some() && !is_zero(store.operand(0)));
            Stores {
                offsets_of_numbers: of_numbers.map(|store| place_in_alloca(module, store.operand(1))?.1).collect(),
                holds_only_null: !values.is_empty()
                    && values.iter().all(|store| is_zero(store.operand(0)))
                    && whole_accesses(alloca).is_some(),
            }
        })
    }
}

fn keeps_object(flow: Flow) -> bool {
    matches!(flow, Flow::BitCast | Flow::SpaceCast | Flow::Gep)
}

/// The alloca that `address` points into, and the offset if that is fixed.
fn place_in_alloca<'c>(module: &Module<'c>, address: Value<'c>) -> Option<(Value<'c>, Option<u64>)> {
    let alloca = trail(address, keeps_object).last().filter(|start| start.operation() == Some(Opcode::Alloca))?;
    let mut steps = trail(address, keeps_object).filter_map(Value::as_gep);
    Some((alloca, steps.try_fold(0u64, |sum, step| sum.checked_add(step.constant_offset(module)?))))
}

/// Also for null, in either way that clang writes it.
pub fn is_zero(value: Value) -> bool {
    value.as_signed_integer() == Some(0) || (value.is_constant() && behind_casts(value).kind() == ValueKind::Null)
}

/// Whether `number` is null or an address in `space`, of so many `bits`, if the `inputs` are that this lists. A stack slot
/// stands for what it holds, and a function for its result.
fn comes_from_address<'c>(
    number: Value<'c>,
    (space, bits): (u32, u32),
    inputs: &mut Vec<Value<'c>>,
    taken: &mut TakenAddresses<'c>,
) -> bool {
    match (number.operation(), flow_of(number)) {
        _ if is_zero(number) => {}
        (Some(Opcode::PtrToInt), _) => {
            return number.operand(0).ty().scalar_space() == Some(space) && number.ty().scalar_bits() >= Some(bits);
        }
        (_, Flow::Merge(operands)) => inputs.extend(operands.map(|index| number.operand(index))),
        (_, Flow::Freeze) => inputs.push(number.operand(0)),
        (Some(Opcode::Load), _) if behind_casts(number.operand(0)).operation() == Some(Opcode::Alloca) => {
            inputs.push(behind_casts(number.operand(0)));
        }
        (Some(Opcode::Alloca), _) => {
            let Some(accesses) = whole_accesses(number) else { return false };
            let stores = accesses.into_iter().filter(|access| access.operation() == Some(Opcode::Store));
            inputs.extend(stores.map(|store| store.operand(0)));
        }
        (Some(Opcode::Call | Opcode::Invoke), _) => {
            let Some(callee) = number.as_call().and_then(known_callee) else { return false };
            inputs.push(callee.value());
        }
        (Some(_), _) => match address_in(number).filter(|&address| !is_zero(address)) {
            Some(address) => inputs.push(address),
            None => return false,
        },
        (None, _) => match (number.as_function(), number.parent_function()) {
            (Some(function), _) => {
                let exits =
                    function.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Opcode::Ret);
                inputs.extend(exits.map(|exit| exit.operand(0)));
            }
            (_, Some(function)) if taken.sees_all_callers_of(function) => {
                inputs.extend(direct_calls(function).map(|call| call.operand(number.argument_index() as u32)));
            }
            _ => return false,
        },
    }
    true
}

/// The number to which `result` adds an offset, or that it rounds to an alignment.
fn address_in(result: Value<'_>) -> Option<Value<'_>> {
    use Opcode::*;
    let opcode = result.operation().filter(|opcode| matches!(opcode, Add | Sub | And | Or | Mul | Shl))?;
    let (left, right) = (result.operand(0), result.operand(1));
    let is_cast = |number: Value| trail_of_sums(number).any(|term| term.operation() == Some(PtrToInt));
    match opcode {
        Add if is_cast(right) && !is_cast(left) => Some(right).filter(|_| !reaches_high_bits(left)),
        Add => Some(left).filter(|_| !reaches_high_bits(right)),
        Sub => Some(left).filter(|_| right.operation() != Some(PtrToInt) && !reaches_high_bits(right)),
        And => [(left, right), (right, left)].into_iter().find(|&(_, mask)| is_alignment_mask(mask)).map(|pair| pair.0),
        Or => Some(left).filter(|_| right.as_signed_integer().is_some_and(|tag| (0..LOW_BITS).contains(&tag))),
        _ => {
            let undoes = left.operation() == Some(if opcode == Mul { UDiv } else { LShr });
            (undoes && is_same_number(left.operand(1), right)).then(|| left.operand(0))
        }
    }
}

/// `number`, and the left side of each sum or difference that it is.
fn trail_of_sums(number: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    const MOST_TERMS: usize = 4;
    let left = |sum: &Value<'_>| matches!(sum.operation(), Some(Opcode::Add | Opcode::Sub));
    std::iter::successors(Some(number), move |sum| left(sum).then(|| sum.operand(0))).take(MOST_TERMS)
}

/// Whether `offset` is plainly a tag for the upper half of a number.
fn reaches_high_bits(offset: Value) -> bool {
    let is_large = |number: Value| number.as_signed_integer().is_some_and(|number| i32::try_from(number).is_err());
    match offset.operation() {
        Some(Opcode::Shl) => offset.operand(1).as_signed_integer().is_some_and(|bits| bits >= 32),
        Some(Opcode::Mul) => offset.operands().any(is_large),
        _ => is_large(offset),
    }
}

/// Such as -16, `-size` or `~(size - 1)`.
fn is_alignment_mask(mask: Value) -> bool {
    match mask.operation() {
        Some(Opcode::Sub) => is_zero(mask.operand(0)),
        Some(Opcode::Xor) => mask.operand(1).as_signed_integer() == Some(-1) && !reaches_high_bits(mask.operand(0)),
        _ => mask.as_signed_integer().is_some_and(|mask| (-LOW_BITS..0).contains(&mask)),
    }
}

/// Without optimization, each mention of a variable is a load of its own.
fn is_same_number<'c>(first: Value<'c>, second: Value<'c>) -> bool {
    let place = |number: Value<'c>| if number.operation() == Some(Opcode::Load) { number.operand(0) } else { number };
    place(first) == place(second)
}
