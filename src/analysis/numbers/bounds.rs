//! How large a number can be.

use crate::analysis::offsets::SMALL_STEP;
use crate::llvm::{Opcode, Value};

/// Every space consists of whole pages of at least this size, so an address that keeps its page keeps its space.
const PAGE: i64 = 1 << 12;

const SMALL: i64 = SMALL_STEP as i64;

/// Bounds that differ widen to the next of these, so a loop settles within a few rounds.
const RUNGS: [i64; 10] = [i64::MIN, -SMALL, -PAGE, -1, 0, 1, PAGE - 1, SMALL / 16, SMALL - 1, i64::MAX];

/// Whether an `and` with `mask` only clears bits within a page, and so means the same in every space.
pub fn is_aligning_mask(mask: i64) -> bool {
    (-PAGE..0).contains(&mask)
}

/// Whether `mask`, once it is moved up by `shift`, has only bits within a page.
pub fn is_within_page(mask: u64, shift: u64) -> bool {
    mask < (PAGE as u64) >> shift.min(63)
}

/// The least and the greatest value, taken as signed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bounds(i64, i64);

impl Bounds {
    pub const ANY: Self = Self(i64::MIN, i64::MAX);
    pub const ZERO: Self = Self(0, 0);

    pub fn exactly(number: i64) -> Self {
        Self::between(number.into(), number.into())
    }

    /// Only small numbers are worth telling apart.
    fn between(least: i128, greatest: i128) -> Self {
        let is_small = least >= (-SMALL).into() && greatest < SMALL.into();
        if is_small { Self(least as i64, greatest as i64) } else { Self::ANY }
    }

    pub fn of_type(number: Value) -> Self {
        let half = number.ty().scalar_bits().filter(|&bits| bits <= 64).map(|bits| 1i128 << (bits - 1));
        half.map_or(Self::ANY, |half| Self::between(-half, half - 1))
    }

    pub fn or(self, other: Self) -> Self {
        let below = RUNGS.into_iter().rfind(|&rung| rung <= other.0).filter(|_| other.0 < self.0);
        let above = RUNGS.into_iter().find(|&rung| rung >= other.1).filter(|_| other.1 > self.1);
        Self::between(below.unwrap_or(self.0).into(), above.unwrap_or(self.1).into())
    }

    pub fn is_small(self) -> bool {
        self != Self::ANY
    }

    /// Whether adding it to an object's address cannot pass either end of the space.
    pub fn is_small_step(self) -> bool {
        self.0 >= 0
    }

    pub fn is_within_page(self) -> bool {
        self.0 >= 0 && self.1 < PAGE
    }

    pub fn is_aligning_mask(self) -> bool {
        is_aligning_mask(self.0) && is_aligning_mask(self.1)
    }

    /// Those of an operation whose first two operands have these bounds. One that has a single operand gives it twice.
    pub fn of_result(result: Value, first: Self, second: Self) -> Self {
        use Opcode::*;
        let [a, b, c, d] = [first.0, first.1, second.0, second.1].map(i128::from);
        let corners = |x: i128, y: i128| {
            let products = [a * x, a * y, b * x, b * y];
            (products.into_iter().fold(i128::MAX, i128::min), products.into_iter().fold(i128::MIN, i128::max))
        };
        let (least, greatest) = match result.operation() {
            Some(Add) => (a + c, b + d),
            Some(Sub) => (a - d, b - c),
            Some(Mul) => corners(c, d),
            Some(Shl) if c >= 0 && d < 64 => corners(1 << c, 1 << d),
            Some(And) if c >= 0 => (0, d),
            Some(And | LShr | UDiv | ZExt) if a >= 0 => (0, b),
            Some(Xor) if (c, d) == (-1, -1) => (!b, !a),
            Some(Or | Xor) if a >= 0 && c >= 0 => (0, (1 << (128 - (b | d).leading_zeros())) - 1),
            Some(ZExt) => (0, 2 * i128::from(Self::of_type(result.operand(0)).1) + 1),
            Some(Trunc) => (a, b),
            _ => return Self::of_type(result),
        };
        let (bounds, room) = (Self::between(least, greatest), Self::of_type(result));
        if room.0 <= bounds.0 && bounds.1 <= room.1 { bounds } else { room }
    }

    /// The same for an offset from an address, after its bits within a page have changed.
    pub fn in_same_page(self) -> Self {
        Self::between(self.0.into(), i128::from(self.1) + i128::from(PAGE))
    }
}
