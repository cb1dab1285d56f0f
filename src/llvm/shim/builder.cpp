// Makes instructions. Unlike the C API's builder it never folds them into constants.
#include "shim.h"

#include <llvm/IR/Instructions.h>

using namespace llvm;

extern "C" {

void las_insert_before(Value *New, Value *Position) {
  auto *I = cast<Instruction>(New), *Before = cast<Instruction>(Position);
#if LLVM_VERSION_MAJOR >= 20
  I->insertBefore(Before->getIterator());
#else
  I->insertBefore(Before);
#endif
  if (!I->getDebugLoc())
    I->setDebugLoc(Before->getDebugLoc());
}

Value *las_new_cast(Value *V, Type *Ty, bool Signed) {
  return CastInst::Create(CastInst::getCastOpcode(V, Signed, Ty, Signed), V, Ty);
}
}
