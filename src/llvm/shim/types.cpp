// Types, data layouts and the signatures of intrinsics.
#include "shim.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/Intrinsics.h>

using namespace las;
using namespace llvm;

static bool overloadsOf(Intrinsic::ID ID, Type *Signature, SmallVectorImpl<Type *> &Overloads) {
  auto *Ty = cast<FunctionType>(Signature);
#if LLVM_VERSION_MAJOR >= 23
  return Intrinsic::isSignatureValid(ID, Ty, Overloads);
#else
  SmallVector<Intrinsic::IITDescriptor, 8> Table;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Table);
  ArrayRef<Intrinsic::IITDescriptor> Rest = Table;
  return Intrinsic::matchIntrinsicSignature(Ty, Rest, Overloads) == Intrinsic::MatchIntrinsicTypes_Match &&
         !Intrinsic::matchIntrinsicVarArg(Ty->isVarArg(), Rest);
#endif
}

namespace las {
extern "C" {

LAS_HOT TypeKind las_type_kind(Type *Ty) {
  switch (Ty->getTypeID()) {
  case Type::VoidTyID:
    return TypeKind::Void;
  case Type::IntegerTyID:
    return TypeKind::Integer;
  case Type::HalfTyID:
  case Type::BFloatTyID:
  case Type::FloatTyID:
  case Type::DoubleTyID:
    return TypeKind::Float;
  case Type::PointerTyID:
    return TypeKind::Pointer;
  case Type::FunctionTyID:
    return TypeKind::Function;
  case Type::StructTyID:
    return cast<StructType>(Ty)->isLiteral() ? TypeKind::LiteralStruct : TypeKind::IdentifiedStruct;
  case Type::ArrayTyID:
    return TypeKind::Array;
  case Type::FixedVectorTyID:
  case Type::ScalableVectorTyID:
    return TypeKind::Vector;
#if LLVM_VERSION_MAJOR >= 16
  case Type::TargetExtTyID:
    return TypeKind::TargetExtension;
#endif
#if LLVM_VERSION_MAJOR >= 23
  case Type::ByteTyID:
    return TypeKind::Byte;
#endif
  default:
    return TypeKind::Other;
  }
}

bool las_is_scalable(Type *Ty) { return isa<ScalableVectorType>(Ty); }

uint64_t las_primitive_bits(Type *Ty) { return Ty->getPrimitiveSizeInBits().getKnownMinValue(); }

uint64_t las_array_length(Type *Array) { return Array->getArrayNumElements(); }

LAS_HOT int las_pointer_space(Type *Ty) {
  return Ty->isPointerTy() ? int(cast<PointerType>(Ty)->getAddressSpace()) : -1;
}

LAS_HOT Shape las_shape(Type *Ty) {
  return {&Ty->getContext(), slice(Ty->subtypes()), las_pointer_space(Ty),
          Ty->isStructTy() && !cast<StructType>(Ty)->isLiteral()};
}

LAS_HOT Slice<Type *> las_subtypes(Type *Ty) { return slice(Ty->subtypes()); }

LAS_HOT Type *las_type_with_subtypes(Type *Ty, Slice<Type *> Parts) {
  ArrayRef<Type *> Subtypes = items(Parts);
  if (auto *Fn = dyn_cast<FunctionType>(Ty))
    return FunctionType::get(Subtypes[0], Subtypes.drop_front(), Fn->isVarArg());
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return StructType::get(Ty->getContext(), Subtypes, Struct->isPacked());
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ArrayType::get(Subtypes[0], Array->getNumElements());
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    return VectorType::get(Subtypes[0], Vector->getElementCount());
#if LLVM_VERSION_MAJOR >= 16
  if (auto *Extension = dyn_cast<TargetExtType>(Ty))
    return TargetExtType::get(Ty->getContext(), Extension->getName(), Subtypes, Extension->int_params());
#endif
  return Ty;
}

LAS_HOT Type *las_opaque_pointer(LLVMContext *Context, unsigned Space) { return PointerType::get(*Context, Space); }

Type *las_function_type(Type *Result, Slice<Type *> Parameters, bool IsVariadic) {
  return FunctionType::get(Result, items(Parameters), IsVariadic);
}

Type *las_literal_struct(LLVMContext *Context, Slice<Type *> Fields, bool Packed) {
  return StructType::get(*Context, items(Fields), Packed);
}

Slice<uint8_t> las_struct_name(Type *Ty) { return bytes(cast<StructType>(Ty)->getName()); }

void las_set_struct_name(Type *Ty, Slice<uint8_t> Name) { cast<StructType>(Ty)->setName(text(Name)); }

LAS_HOT Type *las_struct_named(LLVMContext *Context, Slice<uint8_t> Name) {
  return StructType::getTypeByName(*Context, text(Name));
}

LAS_HOT PointerLayout las_pointer_layout(Module *M, unsigned Space) {
  const DataLayout &DL = M->getDataLayout();
#if LLVM_VERSION_MAJOR >= 22
  // From this version "non-integral" also covers pointers that are merely wider than their index.
  bool NonIntegral = DL.mustNotIntroduceIntToPtr(Space), ExternalState = DL.hasExternalState(Space);
#else
  bool NonIntegral = DL.isNonIntegralAddressSpace(Space), ExternalState = false;
#endif
#if LLVM_VERSION_MAJOR >= 23
  bool NullIsAllOnes = !DL.getNullPtrValue(Space).isZero();
#else
  bool NullIsAllOnes = false;
#endif
  unsigned Alignment = DL.getPointerABIAlignment(Space).value();
  return {DL.getPointerSizeInBits(Space),
          DL.getIndexSizeInBits(Space),
          Alignment,
          NonIntegral,
          ExternalState,
          NullIsAllOnes};
}

LAS_HOT void las_default_spaces(Module *M, uint32_t (*Spaces)[3]) {
  const DataLayout &DL = M->getDataLayout();
  (*Spaces)[0] = DL.getAllocaAddrSpace();
  (*Spaces)[1] = DL.getProgramAddressSpace();
  (*Spaces)[2] = DL.getDefaultGlobalsAddressSpace();
}

uint64_t las_size_and_alignment(Module *M, Type *Ty, uint64_t *Alignment) {
  if (!Ty->isSized())
    return 0;
  *Alignment = M->getDataLayout().getABITypeAlign(Ty).value();
  return M->getDataLayout().getTypeAllocSize(Ty).getKnownMinValue();
}

uint64_t las_field_offset(Module *M, Type *Struct, unsigned Field) {
  return M->getDataLayout().getStructLayout(cast<StructType>(Struct))->getElementOffset(Field);
}

bool las_has_fixed_size(Module *M, Type *Ty) {
  return Ty->isSized() && !M->getDataLayout().getTypeAllocSize(Ty).isScalable();
}

LAS_HOT bool las_intrinsic_accepts(unsigned ID, Type *Signature) {
  SmallVector<Type *, 4> Overloads;
  return overloadsOf(ID, Signature, Overloads);
}

LAS_HOT void las_intrinsic_name(Module *M, unsigned ID, Type *Signature, Sink<uint8_t> *Name) {
  SmallVector<Type *, 4> Overloads;
  overloadsOf(ID, Signature, Overloads);
  append(Name, bytes(Intrinsic::getName(ID, Overloads, M, cast<FunctionType>(Signature))));
}

Function *las_declare_intrinsic(Module *M, unsigned ID, Type *Signature) {
  SmallVector<Type *, 4> Overloads;
  overloadsOf(ID, Signature, Overloads);
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::getOrInsertDeclaration(M, ID, Overloads);
#else
  return Intrinsic::getDeclaration(M, ID, Overloads);
#endif
}

Type *las_vscale(Type *Ty, IntrinsicHandle *ID) {
  *ID = Intrinsic::vscale;
  return FunctionType::get(Ty, /*isVarArg=*/false);
}

LAS_HOT Slice<uint8_t> las_intrinsic_base_name(unsigned ID) { return bytes(Intrinsic::getBaseName(ID)); }

Slice<uint8_t> las_extension_name([[maybe_unused]] Type *Ty) {
#if LLVM_VERSION_MAJOR >= 16
  if (auto *Extension = dyn_cast<TargetExtType>(Ty))
    return bytes(Extension->getName());
#endif
  return {};
}
}
} // namespace las
