//! Spells out the arithmetic of a GEP.

use super::declare;
use crate::llvm::{Arithmetic, Builder, Gep, GepStep, Instruction, Intrinsic, Module, Type, Value};

/// The bytes that `gep` adds, in its space's index type, unless that is always 0. `integer` gives the value to use for
/// an index.
pub fn offset<'c>(
    module: &Module<'c>,
    gep: Instruction<'c>,
    integer: impl FnMut(Value<'c>) -> Value<'c>,
) -> Option<Value<'c>> {
    offset_at(module, Builder::before(gep), gep.as_gep()?, integer)
}

/// The same in a chosen place, so also for a constant.
pub fn offset_at<'c>(
    module: &Module<'c>,
    builder: Builder<'c>,
    gep: Gep<'c>,
    mut integer: impl FnMut(Value<'c>) -> Value<'c>,
) -> Option<Value<'c>> {
    let bits = module.pointer_layout(gep.ty().scalar_space()?).index_bits;
    let lane_type = gep.ty().context().integer_type(bits);
    let ty = gep.ty().with_scalar(lane_type);

    let (mut sum, mut fixed) = (None, 0i128);
    let mut add = |term| sum = Some(sum.map_or(term, |sum| builder.arithmetic(Arithmetic::Add, sum, term)));
    for GepStep { index, bytes, scalable } in gep.steps(module) {
        let known = index.map_or(Some(1), Value::as_signed_integer).map(|count| i128::from(count) * i128::from(bytes));
        let variable = index.filter(|_| known.is_none() && bytes != 0).map(|index| {
            let index = integer(index);
            builder.spread(builder.signed_cast(index, index.ty().with_scalar(lane_type)), ty)
        });
        let term = match (variable, known.unwrap_or(0)) {
            (Some(count), _) if bytes == 1 => count,
            (Some(count), _) => builder.arithmetic(Arithmetic::Mul, count, ty.integer(bytes.into())),
            (None, known) if scalable && known != 0 => ty.integer(known),
            (None, known) => match fixed.checked_add(known) {
                Some(sum) => {
                    fixed = sum;
                    continue;
                }
                None => ty.integer(known),
            },
        };
        let vscale = || {
            let (intrinsic, signature) = Intrinsic::vscale(lane_type);
            builder.spread(builder.call(declare(module, intrinsic, signature)), ty)
        };
        add(if scalable { builder.arithmetic(Arithmetic::Mul, term, vscale()) } else { term });
    }
    if fixed != 0 {
        add(ty.integer(fixed));
    }
    sum
}

/// Adds an offset to an address of type `ty`. If the offset is narrower, the bits above it stay as they are.
pub fn advance<'c>(builder: Builder<'c>, address: Value<'c>, offset: Value<'c>, ty: Type<'c>) -> Value<'c> {
    let low = builder.arithmetic(Arithmetic::Add, builder.cast(address, offset.ty()), offset);
    match offset.ty().scalar_bits().filter(|&bits| Some(bits) < ty.scalar_bits()) {
        Some(bits) => {
            let high = builder.arithmetic(Arithmetic::And, address, ty.high_bits(bits));
            builder.arithmetic(Arithmetic::Or, high, builder.cast(low, ty))
        }
        None => builder.cast(low, ty),
    }
}
