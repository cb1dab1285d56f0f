// The parts of instructions, and of the control flow between them, that the C API does not show.
#include "shim.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace las;
using namespace llvm;

// Must match `GepStep` in instruction.rs.
struct GepStep {
  Value *Index;
  uint64_t Bytes;
  bool Scalable;
};

// Must match `Address` in instruction.rs.
struct Address {
  Use *Slot;
  unsigned Space;
};

// Must match `OrderedBlock` in control_flow.rs.
struct OrderedBlock {
  BasicBlock *Block;
  unsigned Enter, Leave;
};

extern "C" {

void las_gep_steps(Value *V, Sink<GepStep> *Steps) {
  auto *GEP = cast<GetElementPtrInst>(V);
  const DataLayout &DL = GEP->getModule()->getDataLayout();
  for (auto Step = gep_type_begin(GEP), End = gep_type_end(GEP); Step != End; ++Step) {
    if (StructType *Struct = Step.getStructTypeOrNull()) {
      uint64_t Field = cast<Constant>(Step.getOperand())->getUniqueInteger().getZExtValue();
      auto Offset = DL.getStructLayout(Struct)->getElementOffset(Field);
#if LLVM_VERSION_MAJOR >= 17
      Steps->push({nullptr, Offset.getKnownMinValue(), Offset.isScalable()});
#else
      Steps->push({nullptr, Offset, false});
#endif
      continue;
    }
#if LLVM_VERSION_MAJOR >= 18
    TypeSize Stride = Step.getSequentialElementStride(DL);
#else
    TypeSize Stride = DL.getTypeAllocSize(Step.getIndexedType());
#endif
    Steps->push({Step.getOperand(), Stride.getKnownMinValue(), Stride.isScalable()});
  }
}

void las_addresses(Value *F, Sink<Address> *Out) {
  SmallVector<Address, 256> Found;
  auto Add = [&](Use &Slot) { Found.push_back({&Slot, Slot->getType()->getPointerAddressSpace()}); };
  for (Instruction &I : instructions(cast<Function>(F))) {
    if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst, AnyMemIntrinsic>(I))
      Add(I.getOperandUse(0));
    if (isa<StoreInst, AnyMemTransferInst>(I))
      Add(I.getOperandUse(1));
  }
  Out->append(Found);
}

Slice las_shuffle_mask(Value *V) { return slice(cast<ShuffleVectorInst>(V)->getShuffleMask()); }

bool las_is_musttail(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->isMustTailCall();
}

bool las_has_bundle(Value *Call, const char *Tag, size_t Size) {
  return cast<CallBase>(Call)->countOperandBundlesOfType(StringRef(Tag, Size)) != 0;
}

bool las_is_swifterror(Value *V) { return V->isSwiftError(); }

bool las_is_well_defined(Value *V) { return isGuaranteedNotToBeUndefOrPoison(V); }

BasicBlock *las_incoming_block(Use *Slot) { return cast<PHINode>(Slot->getUser())->getIncomingBlock(*Slot); }

void las_split_edge(Value *Terminator, unsigned Successor) {
  SplitKnownCriticalEdge(cast<Instruction>(Terminator), Successor,
                         CriticalEdgeSplittingOptions().setKeepOneInputPHIs());
}

void las_ordered_blocks(Value *V, Sink<OrderedBlock> *Out) {
  auto *F = cast<Function>(V);
  DominatorTree Tree(*F);
  Tree.updateDFSNumbers();
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(F))
    Out->push({Block, Tree[Block]->getDFSNumIn(), Tree[Block]->getDFSNumOut()});
}
}
