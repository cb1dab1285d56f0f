// Two tables of a context that only LLVM's private header declares.
#include "shim.h"

#include <llvm/ADT/FoldingSet.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Constants.h>

#include <optional>

using namespace las;
using namespace llvm;

namespace {

// LLVM enters each value here that any metadata of the context holds, so that it can replace it.
using MetadataValues = DenseMap<Value *, ValueAsMetadata *>;

// The fields that lie ahead of that table, apart from other hash maps, whose number grows with the version.
struct OtherFields {
  SmallPtrSet<Module *, 4> Modules;
  void *Handlers[2];
  bool Flags[2];
  std::optional<uint64_t> Threshold;
  std::optional<std::conditional_t<LLVM_VERSION_MAJOR == 15, uint64_t, uint32_t>> Tolerance;
  bool Warns;
  void *Callbacks[3];
  FoldingSet<FoldingSetNode> Attributes[3];
  StringMap<MDString, BumpPtrAllocator> Strings;
};

const MetadataValues &tableAt(LLVMContext &Context, size_t Offset) {
  return *reinterpret_cast<const MetadataValues *>(reinterpret_cast<const char *>(Context.pImpl) + Offset);
}

} // namespace

namespace las {
extern "C" {

// The list is the first field in every supported version.
void las_context_modules(LLVMContext *Context, Sink<Module *> *Found) {
  for (Module *M : *reinterpret_cast<SmallPtrSet<Module *, 4> *>(Context->pImpl))
    push(Found, M);
}

// Gives the table's offset, or 0 if this LLVM keeps it elsewhere. It is the map of a new context that gains an entry
// when metadata gains a value. Only maps follow it, so a search from behind reads nothing else.
size_t las_find_metadata_values() {
  constexpr size_t MostMapsAhead = 24;
  LLVMContext Scratch;
  for (size_t Maps = MostMapsAhead; Maps > 0; --Maps) {
    size_t Offset = sizeof(OtherFields) + Maps * sizeof(MetadataValues);
    Value *Number = ConstantInt::get(Type::getInt32Ty(Scratch), Maps);
    size_t Before = tableAt(Scratch, Offset).size();
    ValueAsMetadata *Wrapper = ValueAsMetadata::get(Number);
    if (tableAt(Scratch, Offset).size() == Before + 1)
      return tableAt(Scratch, Offset).lookup(Number) == Wrapper ? Offset : 0;
  }
  return 0;
}

LAS_HOT size_t las_metadata_value_slots(Module *M, size_t Offset) {
  return tableAt(M->getContext(), Offset).getMemorySize() / sizeof(MetadataValues::value_type);
}

LAS_HOT bool las_metadata_has_only_numbers(Module *M, size_t Offset) {
  for (const auto &Entry : tableAt(M->getContext(), Offset))
    if (isa<Constant>(Entry.first) && !isa<ConstantInt, ConstantFP>(Entry.first))
      return false;
  return true;
}
}
} // namespace las
