// The modules of a context, which only LLVM's private header declares.
#include "shim.h"

#include <llvm/ADT/SmallPtrSet.h>

#include <cstring>

using namespace las;
using namespace llvm;

namespace {

constexpr size_t InlineModules = 4;
using ModuleSet = SmallPtrSet<Module *, InlineModules>;

// A derived class may take a pointer to a protected member.
struct SetFields : SmallPtrSetImplBase {
  static constexpr auto Array = &SetFields::CurArray;
};

const char *privateBytes(LLVMContext &Context) { return reinterpret_cast<const char *>(Context.pImpl); }

} // namespace

namespace las {
extern "C" {

// It fills a context of its own, and compares bytes. No pointer that it finds there is followed.
bool las_lists_modules_at(size_t Offset) {
  LLVMContext Context;
  Module A("", Context), B("", Context), C("", Context), D("", Context);
  Module *Modules[InlineModules] = {&A, &B, &C, &D};
  const char *Start = privateBytes(Context) + Offset, *Slots = Start + sizeof(ModuleSet) - sizeof Modules;
  if (std::memcmp(Slots, Modules, sizeof Modules) != 0)
    return false;
  auto &Set = *reinterpret_cast<const ModuleSet *>(Start);
  return static_cast<const void *>(Set.*SetFields::Array) == Slots && Set.size() == InlineModules;
}

void las_context_modules(LLVMContext *Context, Sink<Module *> *Found) {
  for (Module *M : *reinterpret_cast<const ModuleSet *>(privateBytes(*Context)))
    push(Found, M);
}
}
} // namespace las
