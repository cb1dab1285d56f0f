// The parts of instructions, and of the control flow between them, that the C API does not show.
#include "shim.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace las;
using namespace llvm;

template <typename Visitor> static void withScope(Instruction *I, Visitor Visit) {
  TypeSwitch<Instruction *>(I).Case<LoadInst, StoreInst, FenceInst, AtomicRMWInst, AtomicCmpXchgInst>(Visit);
}

namespace las {
extern "C" {

LAS_HOT Opcode las_opcode(Value *V) {
  if (!isa<Operator>(V))
    return Opcode::NoOperation;
  switch (Operator::getOpcode(V)) {
#define SAME(Name)                                                                                                     \
  case Instruction::Name:                                                                                              \
    return Opcode::Name;
    SAME(Ret)
    SAME(IndirectBr)
    SAME(Resume)
    SAME(Call)
    SAME(Invoke)
    SAME(CallBr)
    SAME(LandingPad)
    SAME(CatchPad)
    SAME(CleanupPad)
    SAME(CatchSwitch)
    SAME(Alloca)
    SAME(Load)
    SAME(Store)
    SAME(AtomicRMW)
    SAME(AtomicCmpXchg)
    SAME(Fence)
    SAME(VAArg)
    SAME(GetElementPtr)
    SAME(AddrSpaceCast)
    SAME(IntToPtr)
    SAME(PtrToInt)
#if LLVM_VERSION_MAJOR >= 22
    SAME(PtrToAddr)
#endif
    SAME(Add)
    SAME(Sub)
    SAME(Mul)
    SAME(UDiv)
    SAME(URem)
    SAME(Shl)
    SAME(LShr)
    SAME(And)
    SAME(Or)
    SAME(Xor)
    SAME(Trunc)
    SAME(ZExt)
    SAME(ICmp)
    SAME(Select)
    SAME(Freeze)
    SAME(ExtractElement)
    SAME(InsertElement)
    SAME(ShuffleVector)
    SAME(ExtractValue)
    SAME(InsertValue)
#undef SAME
  case Instruction::BitCast: {
    bool FromPointer = cast<User>(V)->getOperand(0)->getType()->isPtrOrPtrVectorTy();
    return FromPointer == V->getType()->isPtrOrPtrVectorTy() ? Opcode::BitCast
           : FromPointer                                     ? Opcode::PtrToBytes
                                                             : Opcode::BytesToPtr;
  }
  case Instruction::PHI:
    return Opcode::Phi;
  default:
    return Opcode::Other;
  }
}

void las_gep_steps(Module *M, GEPOperator *GEP, Sink<GepStep> *Steps) {
  const DataLayout &DL = M->getDataLayout();
  for (auto Step = gep_type_begin(GEP), End = gep_type_end(GEP); Step != End; ++Step) {
    if (StructType *Struct = Step.getStructTypeOrNull()) {
      uint64_t Field = cast<Constant>(Step.getOperand())->getUniqueInteger().getZExtValue();
      auto Offset = DL.getStructLayout(Struct)->getElementOffset(Field);
#if LLVM_VERSION_MAJOR >= 17
      push(Steps, {nullptr, Offset.getKnownMinValue(), Offset.isScalable()});
#else
      push(Steps, {nullptr, Offset, false});
#endif
      continue;
    }
    TypeSize Stride = DL.getTypeAllocSize(Step.getIndexedType());
#if LLVM_VERSION_MAJOR >= 18
    // `getSequentialElementStride` gives the same, but asserts that lanes are whole bytes.
    if (Step.isVector())
      Stride = DL.getTypeStoreSize(Step.getIndexedType());
#endif
    push(Steps, {Step.getOperand(), Stride.getKnownMinValue(), Stride.isScalable()});
  }
}

bool las_is_inbounds(GEPOperator *GEP) { return GEP->isInBounds(); }

void las_addresses(Function *F, unsigned FirstSpace, unsigned LastSpace, Sink<Address> *Found) {
  for (Instruction &I : instructions(F)) {
    auto Add = [&](Use &Slot) {
      unsigned Space = Slot->getType()->getPointerAddressSpace();
      if (FirstSpace <= Space && Space <= LastSpace)
        push(Found, {&Slot, Slot.get(), dyn_cast<CallBase>(&I)});
    };
    if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst, AnyMemIntrinsic>(I))
      Add(I.getOperandUse(0));
    if (isa<StoreInst, AnyMemTransferInst>(I))
      Add(I.getOperandUse(1));
  }
}

Slice<int32_t> las_shuffle_mask(Instruction *I) {
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(I);
  return slice(Shuffle ? Shuffle->getShuffleMask() : ArrayRef<int>());
}

Slice<uint32_t> las_field_path(Instruction *I) {
  if (auto *Extraction = dyn_cast<ExtractValueInst>(I))
    return slice(Extraction->getIndices());
  auto *Insertion = dyn_cast<InsertValueInst>(I);
  return slice(Insertion ? Insertion->getIndices() : ArrayRef<unsigned>());
}

bool las_is_inalloca(Instruction *I) {
  auto *Alloca = dyn_cast<AllocaInst>(I);
  return Alloca && Alloca->isUsedWithInAlloca();
}

bool las_is_volatile(Instruction *I) { return I->isVolatile(); }

void las_drop_flags(Instruction *I) { I->dropPoisonGeneratingFlags(); }

Comparison las_comparison(Instruction *I) {
  auto *Compare = cast<ICmpInst>(I);
  if (Compare->isEquality())
    return Compare->getPredicate() == CmpInst::ICMP_EQ ? Comparison::Equal : Comparison::Unequal;
  return Compare->isSigned() ? Comparison::Signed : Comparison::Unsigned;
}

bool las_is_noduplicate(CallBase *Call) { return Call->cannotDuplicate(); }

void las_set_gep_source(Instruction *I, Type *Source) {
  auto *GEP = cast<GetElementPtrInst>(I);
  GEP->setSourceElementType(Source);
  GEP->setResultElementType(GetElementPtrInst::getIndexedType(Source, SmallVector<Value *, 4>(GEP->indices())));
}

bool las_is_atomic(Instruction *I) { return I->isAtomic(); }

LAS_HOT bool las_has_attachments(Instruction *I) { return I->hasMetadataOtherThanDebugLoc(); }

bool las_has_debug_records([[maybe_unused]] Instruction *I) {
#if LLVM_VERSION_MAJOR >= 19
  return !I->getDbgRecordRange().empty();
#else
  return false;
#endif
}

void las_take_debug_records([[maybe_unused]] Instruction *I, [[maybe_unused]] Instruction *From) {
#if LLVM_VERSION_MAJOR >= 19
  I->adoptDbgRecords(From->getParent(), From->getIterator(), /*InsertAtHead=*/true);
#endif
}

bool las_may_write_memory(Instruction *I) {
  auto *Call = dyn_cast<CallBase>(I);
  return I->mayWriteToMemory() && !(Call && Call->onlyAccessesInaccessibleMemory());
}

bool las_is_musttail(CallBase *Call) { return Call->isMustTailCall(); }

bool las_has_bundle(CallBase *Call, Slice<uint8_t> Tag) { return Call->countOperandBundlesOfType(text(Tag)) != 0; }

bool las_is_swifterror(Value *V) { return V->isSwiftError(); }

bool las_is_well_defined(Value *V) { return isGuaranteedNotToBeUndefOrPoison(V); }

BasicBlock *las_incoming_block(PHINode *Phi, Use *Slot) { return Phi->getIncomingBlock(*Slot); }

void las_set_incoming_block(PHINode *Phi, Use *Slot, BasicBlock *Block) {
  Phi->setIncomingBlock(Slot->getOperandNo(), Block);
}

// Leaves the phis of the edge's target as they are.
BasicBlock *las_insert_block_on_edge(Instruction *Terminator, unsigned Successor) {
  BasicBlock *From = Terminator->getParent(), *To = Terminator->getSuccessor(Successor);
  BasicBlock *Between = BasicBlock::Create(From->getContext(), From->getName() + "." + To->getName() + "_crit_edge",
                                           From->getParent(), From->getNextNode());
  IRBuilder<>(Between).CreateBr(To)->setDebugLoc(Terminator->getDebugLoc());
  Terminator->setSuccessor(Successor, Between);
  return Between;
}

// Gives the jump from the first half to the second, and leaves the phis of the successors as they are.
Instruction *las_split_block(Instruction *First) {
  BasicBlock *Head = First->getParent();
  BasicBlock *Tail = BasicBlock::Create(Head->getContext(), "", Head->getParent(), Head->getNextNode());
#if LLVM_VERSION_MAJOR >= 16
  Tail->splice(Tail->end(), Head, First->getIterator(), Head->end());
#else
  Tail->getInstList().splice(Tail->end(), Head->getInstList(), First->getIterator(), Head->end());
#endif
  Instruction *Jump = IRBuilder<>(Head).CreateBr(Tail);
  Jump->setDebugLoc(First->getDebugLoc());
  return Jump;
}

// Replaces a jump by a branch to two new blocks, each of which makes that jump.
Instruction *las_branch_off(Instruction *Jump, Value *Condition) {
  BasicBlock *From = Jump->getParent(), *To = Jump->getSuccessor(0), *Arms[2];
  for (BasicBlock *&Arm : Arms) {
    Arm = BasicBlock::Create(From->getContext(), "", From->getParent(), To);
    IRBuilder<>(Arm).CreateBr(To)->setDebugLoc(Jump->getDebugLoc());
  }
  Instruction *Branch = IRBuilder<>(Jump).CreateCondBr(Condition, Arms[0], Arms[1]);
  Jump->eraseFromParent();
  return Branch;
}

Value *las_insert_phi(BasicBlock *Block, Slice<Value *> Values, Slice<BasicBlock *> Sources) {
  PHINode *Phi = IRBuilder<>(Block, Block->begin()).CreatePHI(Values.data[0]->getType(), Values.size);
  for (size_t Index = 0; Index < Values.size; ++Index)
    Phi->addIncoming(Values.data[Index], Sources.data[Index]);
  return Phi;
}

void las_ordered_blocks(Function *F, Sink<OrderedBlock> *Out) {
  DominatorTree Tree(*F);
  Tree.updateDFSNumbers();
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(F))
    push(Out, {Block, Tree[Block]->getDFSNumIn(), Tree[Block]->getDFSNumOut()});
}

bool las_has_target_scope(Instruction *I) {
  bool Found = false;
  withScope(I, [&](auto *Atomic) { Found = Atomic->getSyncScopeID() > SyncScope::System; });
  return Found;
}

void las_set_system_scope(Instruction *I) {
  withScope(I, [](auto *Atomic) { Atomic->setSyncScopeID(SyncScope::System); });
}
}
} // namespace las
