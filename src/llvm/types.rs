//! Types.

use super::Context;
use super::ffi::{ShimEnum, Slice, Tag, c_api, handle};
use llvm_sys::LLVMType;
use llvm_sys::core::LLVMStructSetBody;

handle!(
    /// A type. Two are equal exactly if their handles are.
    Type,
    LLVMType
);

/// The classes of type that this crate tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code, reason = "the shim makes the values")]
enum TypeKind {
    Other,
    Void,
    Integer,
    Byte,
    /// Of at most 64 bits.
    Float,
    Pointer,
    Function,
    LiteralStruct,
    IdentifiedStruct,
    Array,
    Vector,
    TargetExtension,
}

// SAFETY: the enum is `repr(u8)`, with no explicit numbers.
unsafe impl ShimEnum for TypeKind {
    const LAST: u8 = Self::TargetExtension as u8;
}

/// What a map of types asks about each.
#[repr(C)]
pub struct Shape<'c> {
    pub context: Context<'c>,
    subtypes: Slice<'c, Type<'c>>,
    /// Negative, unless it is a pointer.
    space: i32,
    is_identified_struct: bool,
}

impl<'c> Shape<'c> {
    pub fn subtypes(&self) -> &'c [Type<'c>] {
        self.subtypes.get()
    }

    pub fn space(&self) -> Option<u32> {
        self.space.try_into().ok()
    }

    pub fn is_identified_struct(&self) -> bool {
        self.is_identified_struct
    }
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_type_kind(ty: Type) -> Tag<TypeKind>;
    safe fn las_primitive_bits(ty: Type) -> u64;
    safe fn las_function_type<'c>(result: Type<'c>, parameters: Slice<Type<'c>>, is_variadic: bool) -> Type<'c>;
    safe fn las_array_length(array: Type) -> u64;
    safe fn las_is_scalable(ty: Type) -> bool;
    safe fn las_subtypes<'c>(ty: Type<'c>) -> Slice<'c, Type<'c>>;
    safe fn las_extension_name<'c>(ty: Type<'c>) -> Slice<'c, u8>;
    safe fn las_struct_name<'c>(ty: Type<'c>) -> Slice<'c, u8>;
    safe fn las_type_with_subtypes<'c>(ty: Type<'c>, subtypes: Slice<Type<'c>>) -> Type<'c>;
    safe fn las_opaque_pointer<'c>(context: Context<'c>, space: u32) -> Type<'c>;
    safe fn las_literal_struct<'c>(context: Context<'c>, fields: Slice<Type<'c>>, packed: bool) -> Type<'c>;
    safe fn las_set_struct_name(ty: Type, name: Slice<u8>);
    safe fn las_struct_named<'c>(context: Context<'c>, name: Slice<u8>) -> Option<Type<'c>>;
    safe fn las_shape<'c>(ty: Type<'c>) -> Shape<'c>;
    safe fn las_pointer_space(ty: Type) -> i32;
}

impl<'c> Type<'c> {
    /// # Safety
    ///
    /// `raw` is a type whose context lives for `'c`.
    pub unsafe fn from_raw(raw: std::ptr::NonNull<LLVMType>) -> Self {
        Self(raw, std::marker::PhantomData)
    }

    pub fn shape(self) -> Shape<'c> {
        las_shape(self)
    }

    fn kind(self) -> TypeKind {
        las_type_kind(self).get()
    }

    /// Whether both are pointers, or both structs, and so on.
    pub fn is_same_kind(self, other: Self) -> bool {
        self.kind() == other.kind()
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::Void
    }

    /// Whether this is the byte type, whose values can hold pointers.
    pub fn is_byte(self) -> bool {
        self.kind() == TypeKind::Byte
    }

    /// Whether this is `half`, `bfloat`, `float` or `double`.
    pub fn is_float(self) -> bool {
        self.kind() == TypeKind::Float
    }

    pub fn wide_float(self) -> Option<WideFloat> {
        let context = self.context();
        let types: [(Self, _); 3] = [
            (c_api!(LLVMX86FP80TypeInContext(context)), WideFloat::OfX86),
            (c_api!(LLVMPPCFP128TypeInContext(context)), WideFloat::OfPowerPc),
            (c_api!(LLVMFP128TypeInContext(context)), WideFloat::Quadruple),
        ];
        types.into_iter().find(|&(ty, _)| ty == self).map(|(_, kind)| kind)
    }

    /// The width of a number or of a vector of numbers, without padding. It is 0 for other types.
    pub fn primitive_bits(self) -> u64 {
        las_primitive_bits(self)
    }

    pub fn vector_of(self, lanes: u32) -> Self {
        c_api!(LLVMVectorType(self, lanes))
    }

    pub fn array_of(self, length: u32) -> Self {
        c_api!(LLVMArrayType(self, length))
    }

    /// A pointer to this type, or an opaque one if the context has those.
    pub fn pointer_in(self, space: u32) -> Self {
        c_api!(LLVMPointerType(self, space))
    }

    /// The signature that has this type for its result.
    pub fn function_of(self, parameters: &[Self], is_variadic: bool) -> Self {
        las_function_type(self, Slice::new(parameters), is_variadic)
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::Vector
    }

    pub fn is_scalable(self) -> bool {
        las_is_scalable(self)
    }

    pub fn is_aggregate(self) -> bool {
        self.is_struct() || self.kind() == TypeKind::Array
    }

    /// The fields of a struct, or the element of an array. Other types have none.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        if self.is_aggregate() { self.subtypes() } else { &[] }.iter().copied()
    }

    /// The subtypes that the name of an intrinsic spells out. For an identified struct it has only the name.
    pub fn spelled_parts(self) -> impl Iterator<Item = Self> {
        if self.is_identified_struct() { &[] } else { self.subtypes() }.iter().copied()
    }

    pub fn is_struct(self) -> bool {
        matches!(self.kind(), TypeKind::LiteralStruct | TypeKind::IdentifiedStruct)
    }

    pub fn is_function(self) -> bool {
        self.kind() == TypeKind::Function
    }

    /// For arrays.
    pub fn length(self) -> u64 {
        assert_eq!(self.kind(), TypeKind::Array);
        las_array_length(self)
    }

    /// For vectors. A scalable one has a multiple of this many.
    pub fn lanes(self) -> u32 {
        assert!(self.is_vector());
        c_api!(LLVMGetVectorSize(self))
    }

    pub fn context(self) -> Context<'c> {
        c_api!(LLVMGetTypeContext(self))
    }

    /// Fields, elements, type parameters, the pointee of a typed pointer, or a function's result and parameters.
    pub fn subtypes(self) -> &'c [Type<'c>] {
        las_subtypes(self).get()
    }

    /// The type of each element of a struct or an array.
    pub fn elements(self) -> impl Iterator<Item = Type<'c>> + use<'c> {
        let count = if self.is_struct() { self.subtypes().len() } else { self.length() as usize };
        self.subtypes().iter().copied().cycle().take(count)
    }

    /// Like `with_subtypes`, but an identified struct whose fields change becomes a literal one.
    pub fn with_parts(self, parts: &[Type<'c>]) -> Self {
        match self.is_identified_struct() {
            _ if parts == self.subtypes() => self,
            true => self.context().literal_struct(parts, self.is_packed()),
            false => self.with_subtypes(parts),
        }
    }

    /// The type of the same shape over other subtypes. Not for identified structs.
    #[inline]
    pub fn with_subtypes(self, subtypes: &[Type<'c>]) -> Self {
        assert_eq!(subtypes.len(), self.subtypes().len());
        debug_assert!(!self.is_identified_struct());
        if let (Some(space), &[pointee]) = (self.space(), subtypes) {
            return c_api!(LLVMPointerType(pointee, space));
        }
        las_type_with_subtypes(self, Slice::new(subtypes))
    }

    /// The address space, if this is a pointer.
    pub fn space(self) -> Option<u32> {
        las_pointer_space(self).try_into().ok()
    }

    /// The type of a vector's lanes, or else the type itself.
    pub fn scalar(self) -> Self {
        if self.is_vector() { self.subtypes()[0] } else { self }
    }

    /// The address space, if this is a pointer or a vector of pointers.
    pub fn scalar_space(self) -> Option<u32> {
        self.scalar().space()
    }

    /// `scalar`, or a vector of it if this is a vector.
    #[inline]
    pub fn with_scalar(self, scalar: Self) -> Self {
        if self.is_vector() { self.with_subtypes(&[scalar]) } else { scalar }
    }

    /// The same pointer, or vector of pointers, in another address space.
    #[inline]
    pub fn in_space(self, space: u32) -> Self {
        self.with_scalar(match *self.scalar().subtypes() {
            [pointee] => c_api!(LLVMPointerType(pointee, space)),
            _ => las_opaque_pointer(self.context(), space),
        })
    }

    /// A pointer to `pointee` in the space of this pointer. An opaque pointer stays as it is.
    pub fn pointing_to(self, pointee: Self) -> Self {
        if self.subtypes().is_empty() { self } else { self.with_subtypes(&[pointee]) }
    }

    /// The width, if this is an integer or a vector of integers.
    pub fn scalar_bits(self) -> Option<u32> {
        let scalar = self.scalar();
        (scalar.kind() == TypeKind::Integer).then(|| c_api!(LLVMGetIntTypeWidth(scalar)))
    }

    /// Whether this is a struct with an identity of its own, named or not.
    pub fn is_identified_struct(self) -> bool {
        self.kind() == TypeKind::IdentifiedStruct
    }

    pub fn is_variadic(self) -> bool {
        self.is_function() && c_api!(LLVMIsFunctionVarArg(self))
    }

    pub fn is_packed(self) -> bool {
        self.is_struct() && c_api!(LLVMIsPackedStruct(self))
    }

    /// The name inside `target(...)`. Empty for other types.
    pub fn extension_name(self) -> &'c [u8] {
        las_extension_name(self).get()
    }

    /// Empty unless this is a named struct.
    pub fn struct_name(self) -> Vec<u8> {
        if self.is_identified_struct() { las_struct_name(self).get().to_vec() } else { Vec::new() }
    }

    /// For identified structs. LLVM adds a number if the name is taken.
    pub(in crate::edit) fn set_struct_name(self, name: &[u8]) {
        assert!(self.is_identified_struct());
        las_set_struct_name(self, Slice::new(name));
    }

    /// For structs from `Context::new_struct`, once.
    pub(in crate::edit) fn set_struct_body(self, fields: &[Type<'c>], packed: bool) {
        assert!(self.is_identified_struct());
        // SAFETY: a `Type` is an `LLVMTypeRef`, and LLVM only reads the array.
        unsafe { LLVMStructSetBody(self.raw(), fields.as_ptr().cast_mut().cast(), fields.len() as u32, packed.into()) }
    }
}

impl<'c> Context<'c> {
    pub fn integer_type(self, bits: u32) -> Type<'c> {
        c_api!(LLVMIntTypeInContext(self, bits))
    }

    pub fn void_type(self) -> Type<'c> {
        c_api!(LLVMVoidTypeInContext(self))
    }

    pub fn half_type(self) -> Type<'c> {
        c_api!(LLVMHalfTypeInContext(self))
    }

    pub fn double_type(self) -> Type<'c> {
        c_api!(LLVMDoubleTypeInContext(self))
    }

    /// For a context with opaque pointers.
    pub fn pointer_type(self, space: u32) -> Type<'c> {
        las_opaque_pointer(self, space)
    }

    pub fn literal_struct(self, fields: &[Type<'c>], packed: bool) -> Type<'c> {
        las_literal_struct(self, Slice::new(fields), packed)
    }

    /// An identified struct with neither name nor body.
    pub(in crate::edit) fn new_struct(self) -> Type<'c> {
        c_api!(LLVMStructCreateNamed(self, c""))
    }

    pub fn struct_named(self, name: &[u8]) -> Option<Type<'c>> {
        las_struct_named(self, Slice::new(name))
    }
}

/// A float of more than 64 bits.
#[derive(Clone, Copy)]
pub enum WideFloat {
    OfX86,
    OfPowerPc,
    Quadruple,
}

impl WideFloat {
    pub fn name(self) -> &'static str {
        match self {
            Self::OfX86 => "x86_fp80",
            Self::OfPowerPc => "ppc_fp128",
            Self::Quadruple => "fp128",
        }
    }
}
