// The attribute lists of functions and calls.
#include "shim.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/InstrTypes.h>
#if LLVM_VERSION_MAJOR >= 16
#include <llvm/Support/ModRef.h>
#endif
#if LLVM_VERSION_MAJOR >= 17
#include <llvm/IR/AttributeMask.h>
#endif

using namespace las;
using namespace llvm;

// An attribute list is a single pointer, and null when empty.
static_assert(sizeof(AttributeList) == sizeof(void *) && std::is_trivially_copyable_v<AttributeList>);

static AttributeList unwrapList(void *Raw) {
  AttributeList List;
  std::memcpy(static_cast<void *>(&List), &Raw, sizeof List);
  return List;
}

extern "C" {

void *las_attributes(Value *V) {
  auto *Call = dyn_cast<CallBase>(V);
  return (Call ? Call->getAttributes() : cast<Function>(V)->getAttributes()).getRawPointer();
}

void las_set_attributes(Value *V, void *List) {
  if (auto *Call = dyn_cast<CallBase>(V))
    Call->setAttributes(unwrapList(List));
  else
    cast<Function>(V)->setAttributes(unwrapList(List));
}

// Must match `TypeAttribute` in attributes.rs.
struct TypeAttribute {
  unsigned Index, Kind;
  Type *Ty;
};

void las_type_attributes(void *Raw, Sink<TypeAttribute> *Found) {
  AttributeList List = unwrapList(Raw);
  for (unsigned Index : List.indexes())
    for (Attribute A : List.getAttributes(Index))
      if (A.isTypeAttribute() && A.getValueAsType())
        Found->push({Index, A.getKindAsEnum(), A.getValueAsType()});
}

void *las_with_type_attribute(void *List, const TypeAttribute *A) {
  return unwrapList(List)
      .replaceAttributeTypeAtIndex(A->Ty->getContext(), A->Index, static_cast<Attribute::AttrKind>(A->Kind), A->Ty)
      .getRawPointer();
}

bool las_has_attribute(void *List, unsigned Index, unsigned Kind) {
  return Kind && unwrapList(List).hasAttributeAtIndex(Index, static_cast<Attribute::AttrKind>(Kind));
}

void *las_without_attribute(void *List, LLVMContext *Context, unsigned Index, unsigned Kind) {
  auto Known = static_cast<Attribute::AttrKind>(Kind);
  return Kind ? unwrapList(List).removeAttributeAtIndex(*Context, Index, Known).getRawPointer() : List;
}

void *las_without_unfit_attributes(void *Raw, unsigned Index, Type *Ty) {
  AttributeList List = unwrapList(Raw);
#if LLVM_VERSION_MAJOR >= 20
  AttributeMask Unfit = AttributeFuncs::typeIncompatible(Ty, List.getAttributes(Index));
#else
  AttributeMask Unfit = AttributeFuncs::typeIncompatible(Ty);
#endif
  return List.removeAttributesAtIndex(Ty->getContext(), Index, Unfit).getRawPointer();
}

void *las_with_argument_effects_anywhere(void *Raw, LLVMContext *Context) {
  AttributeList List = unwrapList(Raw);
#if LLVM_VERSION_MAJOR >= 16
  MemoryEffects Old = List.getMemoryEffects();
  MemoryEffects Anywhere(Old.getModRef(MemoryEffects::Location::ArgMem));
  MemoryEffects New = Old | Anywhere.getWithoutLoc(MemoryEffects::Location::InaccessibleMem);
  if (New != Old)
    List = List.addFnAttribute(*Context, Attribute::getWithMemoryEffects(*Context, New));
#else
  List = List.removeFnAttribute(*Context, Attribute::ArgMemOnly)
             .removeFnAttribute(*Context, Attribute::InaccessibleMemOrArgMemOnly);
#endif
  return List.getRawPointer();
}
}
