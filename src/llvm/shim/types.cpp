// Types, data layouts and the signatures of intrinsics.
#include "shim.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/GCStrategy.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>

using namespace las;
using namespace llvm;

// Must match `TypeKind` in types.rs.
enum class TypeKind : uint8_t { Other, Void, Integer, Pointer, Function, Struct, Array, Vector, TargetExtension };

static bool overloadsOf(Intrinsic::ID ID, Type *Signature, SmallVectorImpl<Type *> &Overloads) {
  SmallVector<Intrinsic::IITDescriptor, 8> Table;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Table);
  ArrayRef<Intrinsic::IITDescriptor> Rest = Table;
  auto *Ty = cast<FunctionType>(Signature);
  return Intrinsic::matchIntrinsicSignature(Ty, Rest, Overloads) == Intrinsic::MatchIntrinsicTypes_Match &&
         !Intrinsic::matchIntrinsicVarArg(Ty->isVarArg(), Rest);
}

extern "C" {

TypeKind las_type_kind(Type *Ty) {
  switch (Ty->getTypeID()) {
  case Type::VoidTyID:
    return TypeKind::Void;
  case Type::IntegerTyID:
    return TypeKind::Integer;
  case Type::PointerTyID:
    return TypeKind::Pointer;
  case Type::FunctionTyID:
    return TypeKind::Function;
  case Type::StructTyID:
    return TypeKind::Struct;
  case Type::ArrayTyID:
    return TypeKind::Array;
  case Type::FixedVectorTyID:
  case Type::ScalableVectorTyID:
    return TypeKind::Vector;
#if LLVM_VERSION_MAJOR >= 16
  case Type::TargetExtTyID:
    return TypeKind::TargetExtension;
#endif
  default:
    return TypeKind::Other;
  }
}

bool las_is_scalable(Type *Ty) { return isa<ScalableVectorType>(Ty); }

Slice las_subtypes(Type *Ty) { return slice(Ty->subtypes()); }

Type *las_type_with_subtypes(Type *Ty, Type *const *Data, size_t Count) {
  ArrayRef<Type *> Subtypes(Data, Count);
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

Slice las_struct_name(Type *Ty) { return slice(cast<StructType>(Ty)->getName()); }

void las_set_struct_name(Type *Ty, const char *Name, size_t Size) { cast<StructType>(Ty)->setName({Name, Size}); }

Type *las_struct_named(LLVMContext *Context, const char *Name, size_t Size) {
  return StructType::getTypeByName(*Context, {Name, Size});
}

// Must match `PointerLayout` in layout.rs.
struct PointerLayout {
  unsigned Bits, IndexBits, AlignBytes;
  bool NonIntegral;
};

PointerLayout las_pointer_layout(Module *M, unsigned Space) {
  const DataLayout &DL = M->getDataLayout();
#if LLVM_VERSION_MAJOR >= 22
  // From this version "non-integral" also covers pointers that are merely wider than their index.
  bool NonIntegral = DL.mustNotIntroduceIntToPtr(Space);
#else
  bool NonIntegral = DL.isNonIntegralAddressSpace(Space);
#endif
  return {DL.getPointerSizeInBits(Space), DL.getIndexSizeInBits(Space),
          static_cast<unsigned>(DL.getPointerABIAlignment(Space).value()), NonIntegral};
}

bool las_intrinsic_accepts(unsigned ID, Type *Signature) {
  SmallVector<Type *, 4> Overloads;
  return overloadsOf(ID, Signature, Overloads);
}

void las_intrinsic_name(Module *M, unsigned ID, Type *Signature, Sink<char> *Name) {
  SmallVector<Type *, 4> Overloads;
  overloadsOf(ID, Signature, Overloads);
  Name->append(Intrinsic::getName(ID, Overloads, M, cast<FunctionType>(Signature)));
}

Value *las_declare_intrinsic(Module *M, unsigned ID, Type *Signature) {
  SmallVector<Type *, 4> Overloads;
  overloadsOf(ID, Signature, Overloads);
#if LLVM_VERSION_MAJOR >= 20
  return Intrinsic::getOrInsertDeclaration(M, ID, Overloads);
#else
  return Intrinsic::getDeclaration(M, ID, Overloads);
#endif
}

Value *las_declare_vscale(Module *M, Type *Ty) {
  return las_declare_intrinsic(M, Intrinsic::vscale, FunctionType::get(Ty, /*isVarArg=*/false));
}

Slice las_intrinsic_base_name(unsigned ID) { return slice(Intrinsic::getBaseName(ID)); }

bool las_collector_manages(Value *F, Type *Pointer) {
  // `getGCStrategy` would end the process on a name that nobody registered.
  for (const auto &Entry : GCRegistry::entries())
    if (Entry.getName() == cast<Function>(F)->getGC()) {
      auto Strategy = Entry.instantiate();
      return Strategy->useStatepoints() && Strategy->isGCManagedPointer(Pointer).value_or(false);
    }
  return false;
}
}
