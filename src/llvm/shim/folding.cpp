// LLVM's utilities for folding and for dead code.
#include "shim.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace las;
using namespace llvm;

namespace las {
extern "C" {

Value *las_simplified(Instruction *I) { return simplifyInstruction(I, I->getModule()->getDataLayout()); }

bool las_drop_dead_blocks(Function *F) {
  bool Changed = false;
  for (BasicBlock &Block : *F)
    Changed |= ConstantFoldTerminator(&Block);
  return EliminateUnreachableBlocks(*F) || Changed;
}
}
} // namespace las
