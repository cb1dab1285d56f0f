//! Makes instructions. None is folded into a constant.

use super::ffi::{Slice, c_api};
use super::{Call, Context, Function, Instruction, Metadata, Opcode, Type, Value};

/// The operations on two integers.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    And,
    Or,
    LShr,
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_insert_before<'c>(new: Instruction<'c>, position: Instruction<'c>);
    safe fn las_new_cast<'c>(value: Value<'c>, ty: Type<'c>, signed: bool) -> Instruction<'c>;
    safe fn las_new_bitcast<'c>(value: Value<'c>) -> Instruction<'c>;
    safe fn las_new_arithmetic<'c>(operation: Arithmetic, left: Value<'c>, right: Value<'c>) -> Instruction<'c>;
    safe fn las_new_alloca<'c>(ty: Type<'c>, space: u32, alignment: u64) -> Instruction<'c>;
    safe fn las_new_load<'c>(ty: Type<'c>, from: Value<'c>, alignment: u64) -> Instruction<'c>;
    safe fn las_new_store<'c>(value: Value<'c>, to: Value<'c>, alignment: u64) -> Instruction<'c>;
    safe fn las_new_offset<'c>(element: Type<'c>, pointer: Value<'c>, count: Value<'c>) -> Instruction<'c>;
    safe fn las_new_return<'c>(context: Context<'c>, result: Option<Value<'c>>) -> Instruction<'c>;
    safe fn las_new_call_like<'c>(
        old: Call<'c>,
        signature: Type<'c>,
        callee: Value<'c>,
        arguments: Slice<Value<'c>>,
    ) -> Instruction<'c>;
    safe fn las_insert_copy<'c>(before: Instruction<'c>, to: Value<'c>, from: Value<'c>, bytes: u64, alignment: u64);
    safe fn las_insert_loop<'c>(before: Instruction<'c>, end: Value<'c>, step: Value<'c>) -> Instruction<'c>;
    safe fn las_insert_clearing<'c>(before: Instruction<'c>, to: Value<'c>, bytes: u64, alignment: u64);
    safe fn las_declare_as_local<'c>(before: Instruction<'c>, slot: Value<'c>, description: Metadata<'c>);
    safe fn las_new_select<'c>(condition: Value<'c>, first: Value<'c>, second: Value<'c>) -> Instruction<'c>;
    safe fn las_new_freeze<'c>(value: Value<'c>) -> Instruction<'c>;
    safe fn las_new_call<'c>(callee: Function<'c>, arguments: Slice<Value<'c>>) -> Instruction<'c>;
    safe fn las_new_insertion<'c>(whole: Value<'c>, part: Value<'c>, index: u32) -> Instruction<'c>;
    safe fn las_new_extraction<'c>(whole: Value<'c>, index: u32) -> Instruction<'c>;
    safe fn las_new_equality<'c>(left: Value<'c>, right: Value<'c>, equal: bool) -> Instruction<'c>;
    safe fn las_new_broadcast<'c>(vector: Value<'c>) -> Instruction<'c>;
    safe fn las_new_from_expression<'c>(expression: Value<'c>) -> Instruction<'c>;
}

/// Inserts ahead of one instruction, whose debug location the new ones get.
#[derive(Clone, Copy)]
pub struct Builder<'c>(Instruction<'c>);

impl<'c> Builder<'c> {
    pub(in crate::edit) fn before(position: Instruction<'c>) -> Self {
        Self(position)
    }

    /// The instruction that follows the new ones.
    pub fn position(self) -> Instruction<'c> {
        self.0
    }

    fn insert(self, new: Instruction<'c>) -> Value<'c> {
        debug_assert!(self.0.has_room_ahead() || new.as_phi().is_some(), "nothing may stand ahead of this instruction");
        las_insert_before(new, self.0);
        new.value()
    }

    /// Moves an instruction here.
    pub fn adopt(self, instruction: Instruction<'c>) {
        let () = c_api!(LLVMInstructionRemoveFromParent(instruction));
        self.insert(instruction);
    }

    /// Whichever cast leads to `ty`, if any is needed. Integers count as unsigned.
    pub fn cast(self, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        if value.ty() == ty { value } else { self.insert(las_new_cast(value, ty, false)) }
    }

    /// A `bitcast` to the value's own type, which hides it from its user.
    pub fn disguise(self, value: Value<'c>) -> Value<'c> {
        self.insert(las_new_bitcast(value))
    }

    pub fn signed_cast(self, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        if value.ty() == ty { value } else { self.insert(las_new_cast(value, ty, true)) }
    }

    pub fn arithmetic(self, operation: Arithmetic, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        self.insert(las_new_arithmetic(operation, left, right))
    }

    pub fn alloca(self, ty: Type<'c>, space: u32, alignment: u64) -> Value<'c> {
        self.insert(las_new_alloca(ty, space, alignment))
    }

    /// With typed pointers, `from` may point to any type.
    pub fn load(self, ty: Type<'c>, from: Value<'c>, alignment: u64) -> Value<'c> {
        self.insert(las_new_load(ty, self.cast(from, from.ty().pointing_to(ty)), alignment))
    }

    /// With typed pointers, `to` may point to any type.
    pub fn store(self, value: Value<'c>, to: Value<'c>, alignment: u64) {
        self.insert(las_new_store(value, self.cast(to, to.ty().pointing_to(value.ty())), alignment));
    }

    /// A pointer that is `bytes` further on in the same object.
    pub fn offset(self, pointer: Value<'c>, bytes: u64) -> Value<'c> {
        if bytes == 0 {
            return pointer;
        }
        self.offset_by(pointer, pointer.ty().context().integer_type(64).integer(bytes.into()))
    }

    /// The same for a signed number that is only known at run time.
    pub fn offset_by(self, pointer: Value<'c>, bytes: Value<'c>) -> Value<'c> {
        let byte = pointer.ty().context().integer_type(8);
        self.insert(las_new_offset(byte, self.cast(pointer, pointer.ty().pointing_to(byte)), bytes))
    }

    /// Adds bytes to a pointer to bytes, and claims nothing about the result. Either may be a vector.
    pub fn displace(self, pointer: Value<'c>, bytes: Value<'c>) -> Value<'c> {
        let gep = las_new_offset(pointer.ty().context().integer_type(8), pointer, bytes);
        gep.drop_flags();
        self.insert(gep)
    }

    /// A `ret`. The caller erases the terminator that follows it.
    pub fn leave(self, result: Option<Value<'c>>) {
        self.insert(las_new_return(self.0.ty().context(), result));
    }

    /// A call or an invoke like `old`, without attributes. The caller erases `old`.
    pub fn call_like(self, old: Call<'c>, signature: Type<'c>, callee: Value<'c>, arguments: &[Value<'c>]) -> Call<'c> {
        assert!(old.opcode() != Opcode::CallBr && signature.is_function());
        self.insert(las_new_call_like(old, signature, callee, Slice::new(arguments))).as_call().expect("it is a call")
    }

    /// A `memcpy` between two pointers of this alignment.
    pub fn copy(self, to: Value<'c>, from: Value<'c>, bytes: u64, alignment: u64) {
        las_insert_copy(self.0, to, from, bytes, alignment);
    }

    /// A `memset` to zero.
    pub fn clear(self, to: Value<'c>, bytes: u64, alignment: u64) {
        las_insert_clearing(self.0, to, bytes, alignment);
    }

    /// A loop whose counter, of the type `ty`, goes from 0 to just below `end`. Gives its inside, and the counter.
    pub fn repeat(self, ty: Type<'c>, end: u64, step: u64) -> (Self, Value<'c>) {
        assert!(self.0.has_room_ahead() && end > 0 && end.is_multiple_of(step));
        let counter = las_insert_loop(self.0, ty.integer(end.into()), ty.integer(step.into()));
        (Self(counter.next().expect("a phi ends no block")), counter.value())
    }

    /// Tells a debugger that the address of a variable is in `slot`. `description` is the `!dbg` of a global variable.
    pub fn declare_as_local(self, slot: Value<'c>, description: Metadata<'c>) {
        assert!(self.0.function().has_debug_info());
        las_declare_as_local(self.0, slot, description);
    }

    pub fn select(self, condition: Value<'c>, if_true: Value<'c>, if_false: Value<'c>) -> Value<'c> {
        self.insert(las_new_select(condition, if_true, if_false))
    }

    pub fn freeze(self, value: Value<'c>) -> Value<'c> {
        self.insert(las_new_freeze(value))
    }

    /// For functions without parameters.
    pub fn call(self, callee: Function<'c>) -> Value<'c> {
        self.call_with(callee, &[])
    }

    pub fn call_with(self, callee: Function<'c>, arguments: &[Value<'c>]) -> Value<'c> {
        assert!(callee.value_type().subtypes()[1..].iter().copied().eq(arguments.iter().map(|argument| argument.ty())));
        self.insert(las_new_call(callee, Slice::new(arguments)))
    }

    /// A vector, struct or array with one part replaced.
    pub fn with_part(self, whole: Value<'c>, index: u32, part: Value<'c>) -> Value<'c> {
        self.insert(las_new_insertion(whole, part, index))
    }

    /// One part of a vector, a struct or an array.
    pub fn part(self, whole: Value<'c>, index: u32) -> Value<'c> {
        self.insert(las_new_extraction(whole, index))
    }

    /// Whether the two are equal, or if not `equal`, whether they differ.
    pub fn equality(self, left: Value<'c>, right: Value<'c>, equal: bool) -> Value<'c> {
        self.insert(las_new_equality(left, right, equal))
    }

    /// `value` in every lane if `shape` is a vector type and the value is no vector, or else the value itself.
    pub fn spread(self, value: Value<'c>, shape: Type<'c>) -> Value<'c> {
        if value.ty().is_vector() || !shape.is_vector() {
            return value;
        }
        self.insert(las_new_broadcast(self.with_part(shape.with_scalar(value.ty()).null(), 0, value)))
    }

    /// The instruction that does what a constant expression does, on the same operands.
    pub fn expression(self, expression: Value<'c>) -> Value<'c> {
        self.insert(las_new_from_expression(expression))
    }

    /// A copy with another type, whose operands the caller must make fit. It is named after the original.
    pub fn retyped_copy(self, original: Instruction<'c>, ty: Type<'c>, suffix: &str) -> Instruction<'c> {
        let copy: Instruction = c_api!(LLVMInstructionClone(original));
        copy.set_type(ty);
        self.insert(copy).name_after(original.value(), suffix);
        copy
    }
}
