//! Goes back from a pointer to see whether it may hold a number that is no address in its space.

use crate::analysis::numbers::{Address, Content, Rule, follow_numbers};
use crate::analysis::{Flow, behind_casts, flow_of, is_accessed, may_wrap, trail, whole_accesses};
use crate::graph::post_order;
use crate::llvm::{Module, Opcode, Use, Value, ValueKind};
use crate::passes::retarget::route::Route;
use crate::targets::{Role, tags};
use rustc_hash::{FxHashMap, FxHashSet};

/// Why a pointer's upper bits may matter.
pub enum Risk {
    /// It is not known to be an address in its space.
    Number,
    /// It is one, with an offset that may lead past the end of the space.
    Wrapping,
}

/// What is stored in one alloca.
struct Stores {
    /// Where integers other than 0 are stored. `None` is an offset that is not known.
    offsets_of_numbers: FxHashSet<Option<u64>>,
    /// Whether it is one pointer that is only ever null.
    holds_only_null: bool,
}

pub struct Origins<'a, 'c> {
    route: &'a Route<'a, 'c>,
    numbers: FxHashMap<Value<'c>, Content>,
    stores: FxHashMap<Value<'c>, Stores>,
    /// Whether a number from which lowered code takes a space's tag is an address there.
    trusts_tags: bool,
}

impl<'a, 'c> Origins<'a, 'c> {
    pub fn new(route: &'a Route<'a, 'c>, pointers: &[Value<'c>]) -> Self {
        let casts = pointers.iter().filter(|pointer| pointer.operation() == Some(Opcode::IntToPtr));
        let numbers = casts.map(|cast| cast.operand(0)).collect();
        let numbers = follow_numbers(route.old.module(), numbers, |number| rule_of_address(route, number));
        let mut origins = Self { route, numbers, stores: FxHashMap::default(), trusts_tags: true };
        // What lowering has tagged was a pointer in that space. So it is an address, unless some such pointer is none.
        let has_untagged = pointers.iter().any(|&pointer| origins.is_untagged(pointer));
        origins.trusts_tags =
            has_untagged && pointers.iter().all(|&each| !matches!(origins.risk_of(each), Some(Risk::Number)));
        origins
    }

    /// Whether it is an `inttoptr` with which lowered code takes a pointer out of its tag.
    fn is_untagged(&self, pointer: Value<'c>) -> bool {
        let role = pointer.ty().scalar_space().and_then(|space| self.route.old.language_role(space));
        let Some(role) = role.filter(|_| pointer.operation() == Some(Opcode::IntToPtr)) else { return false };
        // The address gets its own top bits back afterwards.
        let number = pointer.operand(0);
        let parts = matches!(number.operation(), Some(Opcode::Select | Opcode::Add)).then(|| number.operands());
        [number].into_iter().chain(parts.into_iter().flatten()).any(|part| removes_tag(part, role))
    }

    /// For an `inttoptr`, a GEP or a load, among the `pointers`.
    pub fn risk_of(&mut self, pointer: Value<'c>) -> Option<Risk> {
        if pointer.operation() != Some(Opcode::IntToPtr) {
            return match self.may_be_number(pointer) {
                true => Some(Risk::Number),
                false => may_wrap(self.route.old.module(), pointer).then_some(Risk::Wrapping),
            };
        }
        match self.numbers[&pointer.operand(0)] {
            _ if self.trusts_tags && self.is_untagged(pointer) => None,
            Content::Unset | Content::Zero => None,
            Content::Address(address) if pointer.ty().scalar_space() == Some(address.space) => {
                // What is accessed lies in its space, whatever was added.
                if is_accessed(pointer, pointer) {
                    None
                } else if !address.has_small_steps {
                    Some(Risk::Number)
                } else {
                    (!address.offset.bounds.is_small_step() || address.may_be_number).then_some(Risk::Wrapping)
                }
            }
            _ => Some(Risk::Number),
        }
    }

    /// For a GEP or a load.
    fn may_be_number(&mut self, pointer: Value<'c>) -> bool {
        let (source, module) = (pointer.operand(0), self.route.old.module());
        match pointer.operation() {
            // It may read what was stored as a number, as from a union.
            Some(Opcode::Load) => place_in_alloca(module, source).is_some_and(|(alloca, offset)| {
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

fn removes_tag(number: Value, role: Role) -> bool {
    let tag = match role {
        Role::Private => tags::PRIVATE,
        Role::Local => tags::LOCAL,
        Role::Constant => tags::CONSTANT,
        _ => return false,
    };
    // The optimizer writes the difference as a sum.
    let sign = match number.operation() {
        Some(Opcode::Sub) => 1,
        Some(Opcode::Add) => -1,
        _ => return false,
    };
    number.operand(1).as_signed_integer().map(i128::from) == Some(sign * tags::origin_of(tag, u64::BITS))
        && number.parent_function().is_some_and(|function| function.has_string_attribute(tags::LOWERED_MARK))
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

/// For a `ptrtoint` that keeps all bits, and for a number that is rounded to an alignment.
fn rule_of_address<'c>(route: &Route<'_, 'c>, number: Value<'c>) -> Option<Rule<'c>> {
    if number.operation() != Some(Opcode::PtrToInt) {
        return Some(Rule::AnyOf(vec![before_rounding(number)?]));
    }
    let space = number.operand(0).ty().scalar_space()?;
    let is_whole = number.ty().scalar_bits() >= Some(route.old.pointer_layout(space).bits);
    is_whole.then(|| Rule::Fixed(Content::Address(Address::in_space(space))))
}

/// The `x` in `(x + size - 1) & -size`, `x / size * size` and their kin. Whatever the size, the result holds no second
/// number beside `x`.
fn before_rounding(result: Value<'_>) -> Option<Value<'_>> {
    use Opcode::*;
    let opcode = result.operation().filter(|opcode| matches!(opcode, And | Mul | Shl))?;
    let (left, right) = (result.operand(0), result.operand(1));
    let (rounded, size) = match opcode {
        And => [(left, right), (right, left)].into_iter().find_map(|(x, mask)| Some((x, size_behind(mask)?)))?,
        _ => {
            let undoes = left.operation() == Some(if opcode == Mul { UDiv } else { LShr });
            (undoes && is_same_number(left.operand(1), right)).then(|| (left.operand(0), right))?
        }
    };
    let sum = without_minus_one(rounded);
    let terms =
        (sum.operation() == Some(Add)).then(|| [0, 1].map(|first| (sum.operand(first), sum.operand(1 - first))));
    let is_size = |term| is_same_number(without_minus_one(term), size);
    Some(terms.into_iter().flatten().find(|&(_, term)| is_size(term)).map_or(rounded, |(x, _)| x))
}

/// The `size` in `-size` or `~(size - 1)`.
fn size_behind(mask: Value<'_>) -> Option<Value<'_>> {
    match mask.operation()? {
        Opcode::Sub if is_zero(mask.operand(0)) => Some(mask.operand(1)),
        Opcode::Xor if mask.operand(1).as_signed_integer() == Some(-1) => Some(without_minus_one(mask.operand(0))),
        _ => None,
    }
}

fn without_minus_one(number: Value<'_>) -> Value<'_> {
    let step = match number.operation() {
        Some(Opcode::Add) => -1,
        Some(Opcode::Sub) => 1,
        _ => return number,
    };
    if number.operand(1).as_signed_integer() == Some(step) { number.operand(0) } else { number }
}

/// Without optimization, each mention of a variable is a load of its own.
fn is_same_number<'c>(first: Value<'c>, second: Value<'c>) -> bool {
    let place = |number: Value<'c>| if number.operation() == Some(Opcode::Load) { number.operand(0) } else { number };
    place(first) == place(second)
}
