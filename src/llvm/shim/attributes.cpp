// The attribute lists of functions and calls.
#include "shim.h"

#if LLVM_VERSION_MAJOR >= 16
#include <llvm/Support/ModRef.h>
#endif

using namespace las;
using namespace llvm;

// A list or a set is a single pointer, and null when empty.
template <typename To, typename From> static To reinterpret(From Old) {
  static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>);
  To New;
  std::memcpy(static_cast<void *>(&New), &Old, sizeof New);
  return New;
}

static AttributeList list(AttributeListHandle Raw) { return reinterpret<AttributeList>(Raw); }
static AttributeSet set(AttributeSetHandle Raw) { return reinterpret<AttributeSet>(Raw); }
static AttributeSetHandle handle(AttributeSet Set) { return reinterpret<AttributeSetHandle>(Set); }

namespace las {
extern "C" {

AttributeListHandle las_attributes(Value *Holder) {
  auto *Call = dyn_cast<CallBase>(Holder);
  return (Call ? Call->getAttributes() : cast<Function>(Holder)->getAttributes()).getRawPointer();
}

LAS_HOT void las_set_attributes(Value *Holder, AttributeListHandle List) {
  if (auto *Call = dyn_cast<CallBase>(Holder))
    Call->setAttributes(list(List));
  else
    cast<Function>(Holder)->setAttributes(list(List));
}

// The list has a summary of its kinds, which spares most lists the search.
LAS_HOT bool las_has_type_attributes(AttributeListHandle List) {
  for (unsigned Kind = Attribute::FirstTypeAttr; Kind <= Attribute::LastTypeAttr; ++Kind)
    if (list(List).hasAttrSomewhere(static_cast<Attribute::AttrKind>(Kind)))
      return true;
  return false;
}

LAS_HOT void las_type_attributes(AttributeListHandle Raw, Sink<TypeAttribute> *Found) {
  if (!las_has_type_attributes(Raw))
    return;
  AttributeList List = list(Raw);
  for (unsigned Index : List.indexes())
    for (Attribute A : List.getAttributes(Index))
      if (A.isTypeAttribute() && A.getValueAsType())
        push(Found, {Index, AttributeKind(A.getKindAsEnum()), A.getValueAsType()});
}

bool las_has_attribute(AttributeListHandle List, Place Index, AttributeKind Kind) {
  return Kind && list(List).hasAttributeAtIndex(Index, static_cast<Attribute::AttrKind>(Kind));
}

void las_attribute_sets(AttributeListHandle List, Sink<AttributeSetHandle> *Sets) {
  for (AttributeSet Set : list(List))
    push(Sets, handle(Set));
}

AttributeListHandle las_attribute_list(LLVMContext *Context, Slice<AttributeSetHandle> Raw) {
  SmallVector<AttributeSet, 16> Sets(std::max<size_t>(Raw.size, 2));
  transform(items(Raw), Sets.begin(), set);
  return AttributeList::get(*Context, Sets[0], Sets[1], ArrayRef<AttributeSet>(Sets).drop_front(2)).getRawPointer();
}

AttributeSetHandle las_with_type(AttributeSetHandle Set, AttributeKind Kind, Type *Ty) {
  AttrBuilder Builder(Ty->getContext(), set(Set));
  return handle(AttributeSet::get(Ty->getContext(), Builder.addTypeAttr(static_cast<Attribute::AttrKind>(Kind), Ty)));
}

AttributeSetHandle las_with_number(AttributeSetHandle Set, LLVMContext *Context, AttributeKind Kind, uint64_t Number) {
  AttrBuilder Builder(*Context, set(Set));
  Builder.addAttribute(Attribute::get(*Context, static_cast<Attribute::AttrKind>(Kind), Number));
  return handle(AttributeSet::get(*Context, Builder));
}

AttributeSetHandle las_with_argument_access(AttributeSetHandle Set, LLVMContext *Context) {
  AttrBuilder Builder(*Context, set(Set));
#if LLVM_VERSION_MAJOR >= 16
  if (set(Set).hasAttribute(Attribute::Memory))
    Builder.addMemoryAttr(set(Set).getMemoryEffects() | MemoryEffects::argMemOnly());
#endif
  return handle(AttributeSet::get(*Context, Builder));
}

AttributeSetHandle las_without(AttributeSetHandle Set, LLVMContext *Context, AttributeKind Kind) {
  return Kind ? handle(set(Set).removeAttribute(*Context, static_cast<Attribute::AttrKind>(Kind))) : Set;
}

AttributeSetHandle las_without_string(AttributeSetHandle Set, LLVMContext *Context, Slice<uint8_t> Key) {
  return handle(set(Set).removeAttribute(*Context, text(Key)));
}

bool las_set_has(AttributeSetHandle Set, AttributeKind Kind) {
  return Kind && set(Set).hasAttribute(static_cast<Attribute::AttrKind>(Kind));
}

Slice<uint8_t> las_string_attribute(Function *F, Slice<uint8_t> Key) {
  return bytes(F->getFnAttribute(text(Key)).getValueAsString());
}

void las_set_string_attribute(Function *F, Slice<uint8_t> Key, Slice<uint8_t> Text) {
  F->addFnAttr(text(Key), text(Text));
}

void las_remove_string_attribute(Function *F, Slice<uint8_t> Key) { F->removeFnAttr(text(Key)); }

AttributeSetHandle las_with_result_captures_anywhere(AttributeSetHandle Set, LLVMContext *Context) {
  AttrBuilder Builder(*Context, set(Set));
#if LLVM_VERSION_MAJOR >= 21
  CaptureInfo Anywhere(CaptureComponents(set(Set).getCaptureInfo()));
  Builder.removeAttribute(Attribute::Captures);
  if (Anywhere != CaptureInfo::all())
    Builder.addCapturesAttr(Anywhere);
#elif LLVM_VERSION_MAJOR == 20
  Builder.removeAttribute(Attribute::Captures);
#endif
  return handle(AttributeSet::get(*Context, Builder));
}

AttributeSetHandle las_with_argument_effects_anywhere(AttributeSetHandle Set, LLVMContext *Context) {
  AttrBuilder Builder(*Context, set(Set));
#if LLVM_VERSION_MAJOR >= 16
  MemoryEffects Old = set(Set).getMemoryEffects();
  MemoryEffects Anywhere(Old.getModRef(MemoryEffects::Location::ArgMem));
  MemoryEffects New = Old | Anywhere.getWithoutLoc(MemoryEffects::Location::InaccessibleMem);
  if (New != Old)
    Builder.addMemoryAttr(New);
#endif
  return handle(AttributeSet::get(*Context, Builder));
}

void las_attribute_names(AttributeSetHandle Set, Sink<NamedAttribute> *Names) {
  for (Attribute Each : set(Set))
    if (Each.isStringAttribute())
      push(Names, {Attribute::None, bytes(Each.getKindAsString())});
    else
      push(Names, {AttributeKind(Each.getKindAsEnum()), bytes(Attribute::getNameFromAttrKind(Each.getKindAsEnum()))});
}

Slice<uint8_t> las_fixed_metadata_name(uint32_t Kind) {
  switch (Kind) {
#define LLVM_FIXED_MD_KIND(Id, Name, Number)                                                                           \
  case Number:                                                                                                         \
    return bytes(Name);
#include <llvm/IR/FixedMetadataKinds.def>
#undef LLVM_FIXED_MD_KIND
  }
  return bytes("");
}

uint64_t las_dereferenceable_bytes(AttributeListHandle List, Place Where) {
  return list(List).getAttributes(Where).getDereferenceableBytes();
}

uint64_t las_stated_alignment(AttributeListHandle List, Place Where) {
  MaybeAlign Stated = list(List).getAttributes(Where).getAlignment();
  return Stated ? Stated->value() : 0;
}
}
} // namespace las
