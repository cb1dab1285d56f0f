// Makes functions, and gives functions and calls other parameters.
#include "shim.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>

using namespace las;
using namespace llvm;

namespace {

// The number of a function's arguments is private. C++ lets an explicit instantiation name it all the same.
void setArgumentCount(Function &F, size_t Count);
template <auto Field> struct ArgumentCount {
  friend void setArgumentCount(Function &F, size_t Count) { F.*Field = Count; }
};
template struct ArgumentCount<&Function::NumArgs>;

} // namespace

namespace las {
extern "C" {

// The old arguments go to the result, which is in no module. LLVM makes new ones when they are first asked for.
Function *las_take_arguments(Function *F, size_t NewCount) {
  Function *Keeper = Function::Create(F->getFunctionType(), GlobalValue::ExternalLinkage, F->getAddressSpace());
  F->arg_begin();
  Keeper->stealArgumentListFrom(*F);
  setArgumentCount(*F, NewCount);
  return Keeper;
}

void las_delete_keeper(Function *Keeper) { delete Keeper; }

Function *las_forwarder(Function *F) {
  Function *New = las_declare_like(F);
  New->setPersonalityFn(nullptr);
  IRBuilder<> Builder(BasicBlock::Create(F->getContext(), "", New));
  CallInst *Call = Builder.CreateCall(F, SmallVector<Value *, 8>(make_pointer_range(New->args())));
  Call->setCallingConv(F->getCallingConv());
  Call->getType()->isVoidTy() ? Builder.CreateRetVoid() : Builder.CreateRet(Call);
  return New;
}

Function *las_new_function(Module *M, Type *Signature, bool HasBody) {
  Function *New = Function::Create(cast<FunctionType>(Signature), GlobalValue::ExternalLinkage, "", *M);
  if (HasBody)
    IRBuilder<>(BasicBlock::Create(M->getContext(), "", New)).CreateRetVoid();
  return New;
}

void las_set_discardable(GlobalValue *Global, bool IsShared) {
  Global->setDLLStorageClass(GlobalValue::DefaultStorageClass);
  Global->setLinkage(IsShared ? GlobalValue::LinkOnceODRLinkage : GlobalValue::InternalLinkage);
}

bool las_is_equivalent_copy(GlobalValue *Global) {
  return Global->hasLinkOnceODRLinkage() || Global->hasAvailableExternallyLinkage();
}

void las_share_comdat(GlobalValue *Global, GlobalValue *Model) {
  if (auto *Object = dyn_cast<GlobalObject>(Global))
    Object->setComdat(Model ? Model->getComdat() : nullptr);
}

bool las_is_hidden(GlobalValue *Global) { return Global->hasHiddenVisibility(); }

bool las_is_only_marked_local(GlobalValue *Global) {
  return Global->isDSOLocal() && Global->hasDefaultVisibility() && !Global->hasLocalLinkage();
}

void las_drop_dso_local(GlobalValue *Global) { Global->setDSOLocal(false); }

bool las_has_comdat_of_coff(GlobalValue *Global) {
  const Comdat *Own = Global->getComdat();
  return Own && Own->getSelectionKind() != Comdat::Any && Own->getSelectionKind() != Comdat::NoDeduplicate;
}

bool las_touches_no_memory(Function *F) { return F->doesNotAccessMemory(); }

bool las_has_string_attribute(Function *F, Slice<uint8_t> Key) { return F->hasFnAttribute(text(Key)); }

Instruction *las_new_call_like(CallBase *Old, Type *Signature, Value *Callee, Slice<Value *> Arguments) {
  SmallVector<OperandBundleDef, 1> Bundles;
  Old->getOperandBundlesAsDefs(Bundles);
  auto *Ty = cast<FunctionType>(Signature);
  CallBase *New;
  if (auto *Invoke = dyn_cast<InvokeInst>(Old)) {
    New = InvokeInst::Create(Ty, Callee, Invoke->getNormalDest(), Invoke->getUnwindDest(), items(Arguments), Bundles);
  } else {
    New = CallInst::Create(Ty, Callee, items(Arguments), Bundles);
    cast<CallInst>(New)->setTailCallKind(cast<CallInst>(Old)->getTailCallKind());
  }
  New->setCallingConv(Old->getCallingConv());
  New->copyMetadata(*Old);
  if (isa<FPMathOperator>(Old) && New->getType() == Old->getType())
    New->copyFastMathFlags(Old);
  return New;
}
}
} // namespace las
