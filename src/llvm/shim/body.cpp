// Reads instructions in batches: one call gives every field that can hold a type, a constant or metadata.
#include "shim.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#if LLVM_VERSION_MAJOR >= 19
#include <llvm/IR/DebugProgramInstruction.h>
#endif

using namespace las;
using namespace llvm;

namespace {

constexpr size_t BatchSize = 128;

// Must match `Field` in body.rs.
struct Field {
  const void *Holder;
  const void *Content;
};

// Must match `RawBatch` in body.rs.
struct Batch {
  Slice Types, StoredTypes, Attributes, Operands, Attachments, Exclusions, Records, Locations, Casts;
};

// A list that takes at most one item from each instruction.
template <typename T> struct PerInstruction {
  T Items[BatchSize];
  size_t Count;

  // Writes first, so that the caller has no branch to mispredict.
  void pushIf(bool Wanted, T Item) {
    Items[Count] = Item;
    Count += Wanted;
  }
  Slice items() const { return {Items, Count}; }
};

struct Reader {
  PerInstruction<Field> Types, StoredTypes, Attributes;
  PerInstruction<const void *> Locations, Casts;
  SmallVector<Field, BatchSize> Operands, Attachments;
  SmallVector<Field, 0> Exclusions;
  SmallVector<const void *, 0> Records;
  const void *LastLocation;

  void clear() {
    Types.Count = StoredTypes.Count = Attributes.Count = Locations.Count = Casts.Count = 0;
    Operands.clear();
    Attachments.clear();
    Exclusions.clear();
    Records.clear();
    LastLocation = nullptr;
  }

  void readTypes(Instruction &I) {
    Types.pushIf(true, {&I, I.getType()});
    Casts.pushIf(isa<AddrSpaceCastInst>(I), &I);
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
      StoredTypes.pushIf(true, {&I, GEP->getSourceElementType()});
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      StoredTypes.pushIf(true, {&I, Call->getFunctionType()});
      Attributes.pushIf(!Call->getAttributes().isEmpty(), {&I, Call->getAttributes().getRawPointer()});
    } else if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
      StoredTypes.pushIf(true, {&I, Alloca->getAllocatedType()});
    }
  }

  // Leaves out numbers, and values that are listed elsewhere in the module.
  void readOperands(Instruction &I) {
    static_assert(Value::InstructionVal < 32);
    constexpr uint32_t Skipped = 1u << Value::InstructionVal | 1u << Value::ArgumentVal | 1u << Value::BasicBlockVal |
                                 1u << Value::FunctionVal | 1u << Value::GlobalVariableVal |
                                 1u << Value::GlobalAliasVal | 1u << Value::GlobalIFuncVal |
                                 1u << Value::ConstantIntVal | 1u << Value::ConstantFPVal;
    for (Use &U : I.operands())
      if (!(Skipped >> std::min<unsigned>(U->getValueID(), Value::InstructionVal) & 1))
        Operands.push_back({&U, U.get()});
  }

  void readMetadata(Instruction &I) {
    const void *Location = I.getDebugLoc().getAsMDNode();
    Locations.pushIf(Location && Location != LastLocation, Location);
    LastLocation = Location;
#if LLVM_VERSION_MAJOR >= 19
    for (DbgRecord &Record : I.getDbgRecordRange())
      Records.push_back(&Record);
#endif
    if (!I.hasMetadataOtherThanDebugLoc())
      return;
#if LLVM_VERSION_MAJOR >= 18
    // Erases nothing. It is the only visit of the attachments that does not allocate and sort.
    using Visit = function_ref<bool(unsigned, MDNode *)>;
    struct Fields : Value {
      static constexpr void (Value::*visit())(Visit) { return &Fields::eraseMetadataIf; }
    };
    (I.*Fields::visit())([&]([[maybe_unused]] unsigned Kind, MDNode *Node) {
      Attachments.push_back({&I, Node});
#if LLVM_VERSION_MAJOR >= 20
      if (Kind == LLVMContext::MD_noalias_addrspace)
        Exclusions.push_back({&I, Node});
#endif
      return false;
    });
#else
    SmallVector<std::pair<unsigned, MDNode *>, 8> Found;
    I.getAllMetadataOtherThanDebugLoc(Found);
    for (auto &KindAndNode : Found)
      Attachments.push_back({&I, KindAndNode.second});
#endif
  }
};

Instruction *firstFrom(Function::iterator Block, Function &F) {
  while (Block != F.end() && Block->empty())
    ++Block;
  return Block == F.end() ? nullptr : &Block->front();
}

} // namespace

extern "C" {

void *las_reader_new() { return new Reader; }

void las_reader_free(void *R) { delete static_cast<Reader *>(R); }

// Reads from `Start`, or from the beginning of the function, and returns where the next batch starts.
Value *las_read_batch(void *Raw, Value *Fn, Value *Start, Batch *Out) {
  Reader &R = *static_cast<Reader *>(Raw);
  Function &F = *cast<Function>(Fn);
  R.clear();
  Instruction *I = Start ? cast<Instruction>(Start) : firstFrom(F.begin(), F);
  while (I && R.Types.Count != BatchSize) {
    R.readTypes(*I);
    R.readOperands(*I);
    R.readMetadata(*I);
    Instruction *Next = I->getNextNode();
    I = Next ? Next : firstFrom(std::next(I->getParent()->getIterator()), F);
  }
  *Out = {R.Types.items(),      R.StoredTypes.items(), R.Attributes.items(), slice(R.Operands),
          slice(R.Attachments), slice(R.Exclusions), slice(R.Records),      R.Locations.items(),  R.Casts.items()};
  return I;
}
}
