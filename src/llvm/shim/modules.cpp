// Modules, their globals and their targets.
#include "shim.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/GCStrategy.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace las;
using namespace llvm;

namespace las {
extern "C" {

LAS_HOT bool las_is_lazy(Module *M) { return !M->isMaterialized(); }

void las_materialize(Module *M, Sink<uint8_t> *Problem) {
  if (Error E = M->materializeAll())
    append(Problem, bytes(toString(std::move(E))));
}

void las_verify(Module *M, Function *Only, Sink<uint8_t> *Complaints) {
  std::string Text;
  raw_string_ostream Stream(Text);
  if (Only ? verifyFunction(*Only, &Stream) : verifyModule(*M, &Stream))
    append(Complaints, bytes(Stream.str()));
}

// One numbering of the unnamed values serves all of `Values`, which are written one to a line.
void las_print_operands(Module *M, Slice<Value *> Values, Sink<uint8_t> *Out) {
  ModuleSlotTracker Slots(M, /*ShouldInitializeAllMetadata=*/false);
  std::string Text;
  raw_string_ostream Stream(Text);
  for (Value *V : items(Values)) {
    if (auto *I = dyn_cast<Instruction>(V))
      Slots.incorporateFunction(*I->getFunction());
    else if (auto *A = dyn_cast<Argument>(V))
      Slots.incorporateFunction(*A->getParent());
    V->printAsOperand(Stream, /*PrintType=*/false, Slots);
    Stream << '\n';
  }
  append(Out, bytes(Stream.str()));
}

LAS_HOT GlobalValue *las_global_named(Module *M, Slice<uint8_t> Name) { return M->getNamedValue(text(Name)); }

bool las_has_collector(Function *F) { return F->hasGC(); }

LAS_HOT bool las_next_unusual_function(Module *M, Function *Previous, UnusualFunction *Found) {
  for (Function &F : make_range(Previous ? std::next(Previous->getIterator()) : M->begin(), M->end()))
    if (F.isIntrinsic() || F.hasGC() || F.getCallingConv() != CallingConv::C) {
      *Found = {&F, F.getFunctionType(), F.getIntrinsicID(), F.getCallingConv(), F.hasGC()};
      return true;
    }
  return false;
}

bool las_is_local(GlobalValue *Global) { return Global->hasLocalLinkage(); }

bool las_is_available_externally(GlobalValue *Global) { return Global->hasAvailableExternallyLinkage(); }

bool las_is_extern_weak(GlobalValue *Global) { return Global->hasExternalWeakLinkage(); }

bool las_is_interposable(GlobalValue *Global) { return Global->isInterposable(); }

// For each copy LLVM lists all that the compile units hold, only to leave it alone. So they hold nothing meanwhile.
void las_local_copies(Slice<Function *> Originals, Sink<Function *> *Copies) {
  struct Lists {
    DICompileUnit *Unit;
    DICompositeTypeArray Enums;
    DIScopeArray Types;
    DIGlobalVariableExpressionArray Variables;
    DIImportedEntityArray Imports;
  };
  auto Restate = [](const Lists &New) {
    New.Unit->replaceEnumTypes(New.Enums);
    New.Unit->replaceRetainedTypes(New.Types.get());
    New.Unit->replaceGlobalVariables(New.Variables);
    New.Unit->replaceImportedEntities(New.Imports);
  };
  SmallVector<Lists> Saved;
  for (DICompileUnit *Unit : items(Originals).front()->getParent()->debug_compile_units()) {
    Saved.push_back({Unit, Unit->getEnumTypes(), Unit->getRetainedTypes(), Unit->getGlobalVariables(),
                     Unit->getImportedEntities()});
    Restate({Unit, nullptr, nullptr, nullptr, nullptr});
  }
  for (Function *F : items(Originals)) {
    ValueToValueMapTy Map;
    Function *Copy = CloneFunction(F, Map);
    Copy->setVisibility(GlobalValue::DefaultVisibility);
    Copy->setDLLStorageClass(GlobalValue::DefaultStorageClass);
    Copy->setLinkage(GlobalValue::InternalLinkage);
    Copy->setComdat(nullptr);
    push(Copies, Copy);
  }
  for (const Lists &Old : reverse(Saved))
    Restate(Old);
}

void las_erase_alias(GlobalValue *Alias) { Alias->eraseFromParent(); }

Function *las_declare_like(Function *F) {
  Function *New = Function::Create(F->getFunctionType(), F->getLinkage(), F->getAddressSpace(), "", F->getParent());
  New->copyAttributesFrom(F);
  return New;
}

void las_global_operands(GlobalValue *Global, Sink<Use *> *Uses) {
  for (Use &U : Global->operands())
    if (isPresent(*Global, U))
      push(Uses, &U);
}

Function *las_resolver(GlobalValue *IFunc) { return cast<GlobalIFunc>(IFunc)->getResolverFunction(); }

bool las_collector_manages(Function *F, Type *Pointer) {
  // `getGCStrategy` would end the process on a name that nobody registered.
  for (const auto &Entry : GCRegistry::entries())
    if (Entry.getName() == F->getGC()) {
      auto Strategy = Entry.instantiate();
      return Strategy->useStatepoints() && Strategy->isGCManagedPointer(Pointer).value_or(false);
    }
  return false;
}

LAS_HOT Slice<uint8_t> las_triple(Module *M) {
#if LLVM_VERSION_MAJOR >= 21
  return bytes(M->getTargetTriple().str());
#else
  return bytes(M->getTargetTriple());
#endif
}

Slice<uint8_t> las_back_ends() {
  return bytes(
#define LLVM_TARGET(Name) #Name " "
#include <llvm/Config/Targets.def>
      "");
}

bool las_is_ready(const Target *BackEnd) {
  return BackEnd->hasTargetMachine() && std::unique_ptr<MCInstrInfo>(BackEnd->createMCInstrInfo());
}

Slice<uint8_t> las_intrinsic_prefix(Slice<uint8_t> Text) {
  return bytes(Triple::getArchTypePrefix(Triple(text(Text)).getArch()));
}

bool las_is_reserved(GlobalValue *Global) {
  // A function has a bit for this, and a name takes a search.
  auto *F = dyn_cast<Function>(Global);
  return F ? F->isIntrinsic() : Global->getName().take_front(5) == "llvm.";
}

bool las_is_target_intrinsic(Function *F) { return F->isTargetIntrinsic(); }

Slice<uint8_t> las_comdat_name(GlobalValue *Global) {
  auto *Object = dyn_cast<GlobalObject>(Global);
  return bytes(Object && Object->hasComdat() ? Object->getComdat()->getName() : "");
}

void las_set_comdat_name(GlobalValue *Global, Slice<uint8_t> Name) {
  if (auto *Object = dyn_cast<GlobalObject>(Global); Object && Object->hasComdat()) {
    Comdat *New = Object->getParent()->getOrInsertComdat(text(Name));
    New->setSelectionKind(Object->getComdat()->getSelectionKind());
    Object->setComdat(New);
  }
}

bool las_has_assembly(Module *M) { return !M->getModuleInlineAsm().empty(); }

void las_add_to_named_metadata(Module *M, Slice<uint8_t> Name, Metadata *Node) {
  M->getOrInsertNamedMetadata(text(Name))->addOperand(cast<MDNode>(Node));
}

void las_erase_named_metadata(NamedMDNode *Named) { Named->eraseFromParent(); }

void las_layout_problem(Slice<uint8_t> Layout, Sink<uint8_t> *Problem) {
  if (Error E = DataLayout::parse(text(Layout)).takeError())
    append(Problem, bytes(toString(std::move(E))));
}
}
} // namespace las
