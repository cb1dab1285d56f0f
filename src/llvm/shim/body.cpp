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
constexpr intptr_t PrefetchBytes = 2048;

// Must match `Field` in body.rs.
struct Field {
  const void *Holder;
  const void *Content;
};

// Must match `Batch` in body.rs.
struct Batch {
  size_t Instructions;
  Slice Types, StoredTypes, Attributes, Operands, Attachments, Exclusions, Records, Locations, Casts;
};

void prefetch([[maybe_unused]] const void *Object, [[maybe_unused]] intptr_t Offset) {
#if defined(__GNUC__)
  __builtin_prefetch(reinterpret_cast<const void *>(reinterpret_cast<intptr_t>(Object) + Offset));
#endif
}

// Appends to an array that has room. It writes first, so that the caller has no branch to mispredict.
template <typename T> struct Cursor {
  T *Begin, *End;

  Cursor(T *Items) : Begin(Items), End(Items) {}
  void pushIf(bool Wanted, T Item) {
    *End = Item;
    End += Wanted;
  }
  T *begin() const { return Begin; }
  T *end() const { return End; }
  T *data() const { return Begin; }
  size_t size() const { return End - Begin; }
};

bool hasSubtypesOrSpace(Type *Ty) {
  constexpr uint32_t Simple =
      1u << Type::VoidTyID | 1u << Type::IntegerTyID | 1u << Type::FloatTyID | 1u << Type::DoubleTyID;
  return !(Simple >> Ty->getTypeID() & 1);
}

// Numbers, and values that are listed elsewhere in the module, are not.
bool isOwnOperand(const Value *V) {
  static_assert(Value::InstructionVal < 32);
  constexpr uint32_t Skipped = 1u << Value::InstructionVal | 1u << Value::ArgumentVal | 1u << Value::BasicBlockVal |
                               1u << Value::FunctionVal | 1u << Value::GlobalVariableVal | 1u << Value::GlobalAliasVal |
                               1u << Value::GlobalIFuncVal | 1u << Value::ConstantIntVal | 1u << Value::ConstantFPVal;
  return !(Skipped >> std::min<unsigned>(V->getValueID(), Value::InstructionVal) & 1);
}

// The time goes to cache misses and mispredicted branches. So one loop follows the list and sorts the instructions
// without branching, and then one short loop for each kind of field lets the processor overlap its misses.
struct Reader {
  Instruction *Calls[BatchSize], *Geps[BatchSize], *Allocas[BatchSize], *Annotated[BatchSize], *Long[BatchSize];
  Use *Slots[2 * BatchSize];
  Field Types[BatchSize], StoredTypes[BatchSize], Attributes[BatchSize];
  const void *Locations[BatchSize], *Casts[BatchSize];
  SmallVector<Field, 32> Operands;
  SmallVector<Field, BatchSize> Attachments;
  SmallVector<Field, 0> Exclusions;
  SmallVector<const void *, 0> Records;

  void readOperand(Use &U) {
    if (isOwnOperand(U.get()))
      Operands.push_back({&U, U.get()});
  }

  void readAttachments(Instruction *I) {
#if LLVM_VERSION_MAJOR >= 18
    // Erases nothing. It is the only visit of the attachments that does not allocate and sort.
    using Visit = function_ref<bool(unsigned, MDNode *)>;
    struct Fields : Value {
      static constexpr void (Value::*visit())(Visit) { return &Fields::eraseMetadataIf; }
    };
    (I->*Fields::visit())([&]([[maybe_unused]] unsigned Kind, MDNode *Node) {
      Attachments.push_back({I, Node});
#if LLVM_VERSION_MAJOR >= 20
      if (Kind == LLVMContext::MD_noalias_addrspace)
        Exclusions.push_back({I, Node});
#endif
      return false;
    });
#else
    SmallVector<std::pair<unsigned, MDNode *>, 8> Found;
    I->getAllMetadataOtherThanDebugLoc(Found);
    for (auto &KindAndNode : Found)
      Attachments.push_back({I, KindAndNode.second});
#endif
  }

  Instruction *read(Function &F, Instruction *Start, Batch &Out) {
    Operands.clear();
    Attachments.clear();
    Exclusions.clear();
    Records.clear();
    Cursor<Instruction *> Call(Calls), Gep(Geps), Alloca(Allocas), WithMetadata(Annotated), WithMoreOperands(Long);
    Cursor<Field> Typed(Types), Stored(StoredTypes), Attributed(Attributes);
    Cursor<const void *> Located(Locations), Cast(Casts);
    Cursor<Use *> Slot(Slots);

    Function::iterator Block = Start ? Start->getParent()->getIterator() : F.begin();
    Instruction *Rest = nullptr;
    const void *LastLocation = nullptr;
    size_t Count = 0;
    for (; Block != F.end() && !Rest; ++Block, Start = nullptr) {
      for (auto Next = Start ? Start->getIterator() : Block->begin(), End = Block->end(); Next != End; ++Next) {
        Instruction *I = &*Next;
        if (Count == BatchSize) {
          Rest = I;
          break;
        }
        ++Count;
        // Instructions mostly lie in the order in which they were made.
        for (intptr_t Line : {0, 64, 128})
          prefetch(I, PrefetchBytes + Line);
        unsigned Opcode = I->getOpcode(), Arity = I->getNumOperands();
        Typed.pushIf(hasSubtypesOrSpace(I->getType()), {I, I->getType()});
        Cast.pushIf(Opcode == Instruction::AddrSpaceCast, I);
        Gep.pushIf(Opcode == Instruction::GetElementPtr, I);
        Alloca.pushIf(Opcode == Instruction::Alloca, I);
        Call.pushIf((Opcode == Instruction::Call) | (Opcode == Instruction::Invoke) | (Opcode == Instruction::CallBr),
                    I);
        WithMetadata.pushIf(I->hasMetadataOtherThanDebugLoc(), I);
        WithMoreOperands.pushIf(Arity > 2, I);
        Slot.pushIf(Arity > 0, I->op_begin());
        Slot.pushIf(Arity > 1, I->op_begin() + (Arity > 1));
        const void *Location = I->getDebugLoc().getAsMDNode();
        Located.pushIf((Location != nullptr) & (Location != LastLocation), Location);
        LastLocation = Location;
#if LLVM_VERSION_MAJOR >= 19
        for (DbgRecord &Record : I->getDbgRecordRange())
          Records.push_back(&Record);
#endif
      }
    }

    // A node's operands lie just ahead of it.
    for (const void *Location : Located)
      prefetch(Location, -16);
    for (Use *U : Slot)
      readOperand(*U);
    for (Instruction *I : WithMoreOperands)
      for (Use &U : drop_begin(I->operands(), 2))
        readOperand(U);
    for (Instruction *I : Gep)
      Stored.pushIf(true, {I, cast<GetElementPtrInst>(I)->getSourceElementType()});
    for (Instruction *I : Alloca)
      Stored.pushIf(true, {I, cast<AllocaInst>(I)->getAllocatedType()});
    for (Instruction *I : Call) {
      AttributeList List = cast<CallBase>(I)->getAttributes();
      Stored.pushIf(true, {I, cast<CallBase>(I)->getFunctionType()});
      Attributed.pushIf(!List.isEmpty(), {I, List.getRawPointer()});
    }
#if LLVM_VERSION_MAJOR < 18
    // Here the visit is too slow for its misses to overlap. A search for a kind that nothing has loads the lists.
    for (Instruction *I : WithMetadata)
      I->getMetadata(~0u);
#endif
    for (Instruction *I : WithMetadata)
      readAttachments(I);

    Out = {Count,           slice(Typed),       slice(Stored),     slice(Attributed),
           slice(Operands), slice(Attachments), slice(Exclusions), slice(Records),
           slice(Located),  slice(Cast)};
    return Rest;
  }
};

} // namespace

extern "C" {

void las_prefetch_surroundings(Value *V) {
  auto *I = cast<Instruction>(V);
  // Its operand and the allocator's header, and mostly its neighbours in the block too.
  for (intptr_t Offset : {-128, -64, 64, 128})
    prefetch(I, Offset);
  if (!I->use_empty())
    prefetch(&*I->use_begin(), 0);
  prefetch(I->getDebugLoc().getAsMDNode(), 0);
  prefetch(I->getParent(), 32);
}

void *las_reader_new() { return new Reader; }

void las_reader_free(void *R) { delete static_cast<Reader *>(R); }

// Reads from `Start`, or from the beginning of the function, and returns where the next batch starts.
Value *las_read_batch(void *R, Value *F, Value *Start, Batch *Out) {
  return static_cast<Reader *>(R)->read(*cast<Function>(F), cast_or_null<Instruction>(Start), *Out);
}
}
