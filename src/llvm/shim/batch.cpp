// Reads instructions and globals in batches: one visit shows every field that holds a type, a constant or metadata.
#include "shim.h"

#include <llvm/IR/Constants.h>
#if LLVM_VERSION_MAJOR >= 19
#include <llvm/IR/DebugProgramInstruction.h>
#endif

using namespace las;
using namespace llvm;

namespace {

constexpr size_t BatchSize = 128;
constexpr intptr_t PrefetchBytes = 2048;

using Typed = Field<Value *, Type *>;
using Attributed = Field<Value *, AttributeListHandle>;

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
  void push(T Item) { *End++ = Item; }
  T *begin() const { return Begin; }
  T *end() const { return End; }
  T *data() const { return Begin; }
  size_t size() const { return End - Begin; }
};

template <typename List> void lend(Batch &Out, TypeField Kind, List &Fields) {
  Out.types[static_cast<size_t>(Kind)] = {Fields.data(), Fields.size()};
}

bool hasSubtypesOrSpace(Type *Ty) {
  constexpr uint32_t Simple =
      1u << Type::VoidTyID | 1u << Type::IntegerTyID | 1u << Type::FloatTyID | 1u << Type::DoubleTyID;
  return !(Simple >> Ty->getTypeID() & 1);
}

// Numbers, and values that are listed elsewhere in the module, are not.
bool isOwnOperand(const Value *V) {
  static_assert(Value::InstructionVal < 64);
  constexpr auto Bit = [](unsigned ID) { return uint64_t(1) << ID; };
  constexpr uint64_t Skipped = Bit(Value::InstructionVal) | Bit(Value::ArgumentVal) | Bit(Value::BasicBlockVal) |
                               Bit(Value::FunctionVal) | Bit(Value::GlobalVariableVal) | Bit(Value::GlobalAliasVal) |
                               Bit(Value::GlobalIFuncVal) | Bit(Value::ConstantIntVal) | Bit(Value::ConstantFPVal);
  return !(Skipped >> std::min<unsigned>(V->getValueID(), Value::InstructionVal) & 1);
}

// The lists that have no bound on their length.
struct OpenLists {
  SmallVector<Field<Use *, Value *>, 64> Operands;
  SmallVector<Field<Use *, Metadata *>, 16> MetadataOperands;
  SmallVector<Metadata *, 2 * BatchSize> Nodes;
  SmallVector<Field<Instruction *, Metadata *>, 0> Exclusions;
  SmallVector<RecordEntry, 0> Records;

  void readOperand(Use &U) {
    if (!isOwnOperand(U.get()))
      return;
    if (auto *Wrapper = dyn_cast<MetadataAsValue>(U.get()))
      MetadataOperands.push_back({&U, Wrapper->getMetadata()});
    else
      Operands.push_back({&U, U.get()});
  }

  void readAttachments(Value *Holder) {
    struct Fields : Value {
      static constexpr auto all() { return &Fields::getAllMetadata; }
#if LLVM_VERSION_MAJOR >= 18
      static constexpr auto visit() { return &Fields::eraseMetadataIf; }
#endif
    };
#if LLVM_VERSION_MAJOR >= 18
    // Erases nothing. It is the only visit of the attachments that does not copy and sort them.
    (Holder->*Fields::visit())([&]([[maybe_unused]] unsigned Kind, MDNode *Node) {
      Nodes.push_back(Node);
#if LLVM_VERSION_MAJOR >= 20
      if (Kind == LLVMContext::MD_noalias_addrspace && isa<Instruction>(Holder))
        Exclusions.push_back({cast<Instruction>(Holder), Node});
#endif
      return false;
    });
#else
    SmallVector<std::pair<unsigned, MDNode *>, 8> Found;
    (Holder->*Fields::all())(Found);
    for (auto &KindAndNode : Found)
      Nodes.push_back(KindAndNode.second);
#endif
  }

  void readExclusion([[maybe_unused]] Instruction *I) {
#if LLVM_VERSION_MAJOR >= 20
    if (MDNode *Node = I->getMetadata(LLVMContext::MD_noalias_addrspace))
      Exclusions.push_back({I, Node});
#endif
  }

  void readRecords([[maybe_unused]] Instruction *I) {
#if LLVM_VERSION_MAJOR >= 19
    for (DbgRecord &Record : I->getDbgRecordRange()) {
      auto Add = [&](RecordField Kind, Metadata *Content) {
        if (Content)
          Records.push_back({&Record, Content, Kind});
      };
      if (auto *Variable = dyn_cast<DbgVariableRecord>(&Record)) {
        Add(RecordField::Value, Variable->getRawLocation());
        Add(RecordField::Address, Variable->isDbgAssign() ? Variable->getRawAddress() : nullptr);
        Add(RecordField::Subject, Variable->getRawVariable());
      } else {
        Add(RecordField::Subject, cast<DbgLabelRecord>(Record).getRawLabel());
      }
      Add(RecordField::Location, Record.getDebugLoc().getAsMDNode());
    }
#endif
  }

  bool show(Batch &Out, const Visitor &To) {
    Out.operands = slice(Operands);
    Out.metadata_operands = slice(MetadataOperands);
    Out.attachments = slice(Nodes);
    Out.exclusions = slice(Exclusions);
    Out.records = slice(Records);
    bool GoesOn = To.visit(To.state, &Out);
    Operands.clear();
    MetadataOperands.clear();
    Nodes.clear();
    Exclusions.clear();
    Records.clear();
    return GoesOn;
  }
};

// Goes through the instructions of some functions.
struct Position {
  ArrayRef<Function *> Later;
  Function::iterator Block = {}, LastBlock = {};
  BasicBlock::iterator Next = {}, End = {};

  // Says whether there is another block.
  bool enterBlock() {
    for (; Block == LastBlock; Later = Later.drop_front()) {
      if (Later.empty())
        return false;
      Block = Later.front()->begin();
      LastBlock = Later.front()->end();
    }
    Next = Block->begin();
    End = Block->end();
    ++Block;
    return true;
  }
};

// The time goes to cache misses and mispredicted branches. So one loop follows the list and sorts the instructions
// without branching, and then one short loop for each kind of field lets the processor overlap its misses.
struct BodyReader : OpenLists {
  Instruction *Calls[BatchSize], *Geps[BatchSize], *Allocas[BatchSize], *Annotated[BatchSize], *Long[BatchSize];
  Instruction *Casts[BatchSize];
  CallBase *IndirectCalls[BatchSize];
  Use *Slots[2 * BatchSize];
  Typed Types[BatchSize], StoredTypes[2 * BatchSize];
  Attributed Attributes[BatchSize];
  Metadata *Locations[BatchSize];

  // Says whether to go on.
  bool read(Position &From, Attachments Wanted, const Visitor &To) {
    Cursor<Instruction *> Call(Calls), Gep(Geps), Alloca(Allocas), WithMetadata(Annotated), WithMoreOperands(Long);
    Cursor<Instruction *> Cast(Casts);
    Cursor<Typed> Own(Types);
    Cursor<Metadata *> Located(Locations);
    Cursor<Use *> Slot(Slots);

    Position At = From;
    Metadata *LastLocation = nullptr;
    size_t Count = 0;
    for (; Count != BatchSize && (At.Next != At.End || At.enterBlock()); ++Count, ++At.Next) {
      Instruction *I = &*At.Next;
      // Instructions mostly lie in the order in which they were made.
      for (intptr_t Line : {0, 64, 128})
        prefetch(I, PrefetchBytes + Line);
      unsigned Opcode = I->getOpcode(), Arity = I->getNumOperands();
      Own.pushIf(hasSubtypesOrSpace(I->getType()), {I, I->getType()});
      Cast.pushIf(Opcode == Instruction::AddrSpaceCast, I);
      Gep.pushIf(Opcode == Instruction::GetElementPtr, I);
      Alloca.pushIf(Opcode == Instruction::Alloca, I);
      Call.pushIf((Opcode == Instruction::Call) | (Opcode == Instruction::Invoke) | (Opcode == Instruction::CallBr), I);
      WithMetadata.pushIf(I->hasMetadataOtherThanDebugLoc(), I);
      WithMoreOperands.pushIf(Arity > 2, I);
      Slot.pushIf(Arity > 0, I->op_begin());
      Slot.pushIf(Arity > 1, I->op_begin() + (Arity > 1));
      Metadata *Location = I->getDebugLoc().getAsMDNode();
      Located.pushIf((Location != nullptr) & (Location != LastLocation), Location);
      LastLocation = Location;
      readRecords(I);
    }
    From = At;
    if (Count == 0)
      return false;

    Batch Out = {};
    if (Wanted == Attachments::All) {
      // A node's operands lie just ahead of it.
      for (Metadata *Location : Located)
        prefetch(Location, -16);
      Out.locations = slice(Located);
    }
    for (Use *U : Slot)
      readOperand(*U);
    for (Instruction *I : WithMoreOperands)
      for (Use &U : drop_begin(I->operands(), 2))
        readOperand(U);

    Cursor<Typed> Sources(StoredTypes), Elements(StoredTypes + Gep.size());
    for (Instruction *I : Gep) {
      Type *Source = cast<GetElementPtrInst>(I)->getSourceElementType();
      Type *Element = cast<GetElementPtrInst>(I)->getResultElementType();
      Sources.pushIf(hasSubtypesOrSpace(Source), {I, Source});
      Elements.pushIf(hasSubtypesOrSpace(Element), {I, Element});
    }
    Cursor<Typed> Allocated(Elements.end());
    for (Instruction *I : Alloca)
      Allocated.push({I, cast<AllocaInst>(I)->getAllocatedType()});
    Cursor<Typed> Signatures(Allocated.end());
    Cursor<Attributed> WithAttributes(Attributes);
    Cursor<CallBase *> Indirect(IndirectCalls);
    for (Instruction *I : Call) {
      auto *C = cast<CallBase>(I);
      Signatures.push({C, C->getFunctionType()});
      WithAttributes.pushIf(!C->getAttributes().isEmpty(), {C, C->getAttributes().getRawPointer()});
      Indirect.pushIf(!C->getCalledFunction(), C);
    }

    if (Wanted == Attachments::All) {
#if LLVM_VERSION_MAJOR < 18
      // Here the visit is too slow for its misses to overlap. A search for a kind that nothing has loads the lists.
      for (Instruction *I : WithMetadata)
        I->getMetadata(~0u);
#endif
      for (Instruction *I : WithMetadata)
        readAttachments(I);
    } else if (Wanted == Attachments::Exclusions) {
      for (Instruction *I : WithMetadata)
        readExclusion(I);
    }

    Out.instruction_count = Count;
    lend(Out, TypeField::Own, Own);
    lend(Out, TypeField::GepSource, Sources);
    lend(Out, TypeField::GepElement, Elements);
    lend(Out, TypeField::Allocated, Allocated);
    lend(Out, TypeField::Signature, Signatures);
    Out.attributes = slice(WithAttributes);
    Out.casts = slice(Cast);
    Out.indirect_calls = slice(Indirect);
    return show(Out, To);
  }
};

struct GlobalReader : OpenLists {
  SmallVector<Typed, 2 * BatchSize> Own;
  SmallVector<Typed, BatchSize> ValueTypes;
  SmallVector<Attributed, BatchSize> Attributes;
  SmallVector<Function *, BatchSize> Definitions;

  void read(GlobalValue &Global) {
    Own.push_back({&Global, Global.getType()});
    if (hasSubtypesOrSpace(Global.getValueType()))
      ValueTypes.push_back({&Global, Global.getValueType()});
    if (auto *Object = dyn_cast<GlobalObject>(&Global); Object && Object->hasMetadata())
      readAttachments(Object);
    for (Use &U : Global.operands())
      if (isPresent(Global, U))
        readOperand(U);
    auto *F = dyn_cast<Function>(&Global);
    if (!F)
      return;
    if (!F->empty())
      Definitions.push_back(F);
    if (!F->getAttributes().isEmpty())
      Attributes.push_back({F, F->getAttributes().getRawPointer()});
    // Arguments that nothing has asked for yet will take their types from the signature.
    if (!F->hasLazyArguments())
      for (Argument &A : F->args())
        if (hasSubtypesOrSpace(A.getType()))
          Own.push_back({&A, A.getType()});
  }

  bool show(const Visitor &To) {
    Batch Out = {};
    lend(Out, TypeField::Own, Own);
    lend(Out, TypeField::ValueType, ValueTypes);
    Out.attributes = slice(Attributes);
    Out.definitions = slice(Definitions);
    bool GoesOn = OpenLists::show(Out, To);
    Own.clear();
    ValueTypes.clear();
    Attributes.clear();
    Definitions.clear();
    return GoesOn;
  }
};

// The value type has no setter, but a derived class may take a pointer to the protected member.
struct GlobalFields : GlobalValue {
  static constexpr auto ValueTypeField = &GlobalFields::ValueType;
};

template <typename Holder, typename Setter> void setEach(Slice<Typed> Fields, Setter Set) {
  for (const Typed &Entry : items(Fields))
    Set(*cast<Holder>(Entry.holder), Entry.content);
}

} // namespace

namespace las {
extern "C" {

void las_prefetch_surroundings(Instruction *I) {
  // Its operand and the allocator's header, and mostly its neighbours in the block too.
  for (intptr_t Offset : {-128, -64, 64, 128})
    prefetch(I, Offset);
  if (!I->use_empty())
    prefetch(&*I->use_begin(), 0);
  prefetch(I->getDebugLoc().getAsMDNode(), 0);
  prefetch(I->getParent(), 32);
}

void las_read_bodies(Slice<Function *> Functions, Attachments Wanted, const Visitor *To) {
  BodyReader Reader;
  Position At{items(Functions)};
  while (Reader.read(At, Wanted, *To)) {
  }
}

void las_read_globals(Module *M, const Visitor *To) {
  GlobalReader Reader;
  auto ReadAll = [&](auto Globals) {
    return all_of(Globals, [&](GlobalValue &Global) {
      Reader.read(Global);
      return Reader.Own.size() < BatchSize || Reader.show(*To);
    });
  };
  if (ReadAll(M->globals()) && ReadAll(M->aliases()) && ReadAll(M->ifuncs()) && ReadAll(M->functions()))
    Reader.show(*To);
}

void las_set_types(TypeField Kind, Slice<Typed> Fields) {
  switch (Kind) {
  case TypeField::Own:
    return setEach<Value>(Fields, [](Value &V, Type *Ty) { V.mutateType(Ty); });
  case TypeField::GepSource:
    return setEach<GetElementPtrInst>(Fields, [](GetElementPtrInst &I, Type *Ty) { I.setSourceElementType(Ty); });
  case TypeField::GepElement:
    return setEach<GetElementPtrInst>(Fields, [](GetElementPtrInst &I, Type *Ty) { I.setResultElementType(Ty); });
  case TypeField::Allocated:
    return setEach<AllocaInst>(Fields, [](AllocaInst &I, Type *Ty) { I.setAllocatedType(Ty); });
  case TypeField::Signature:
    return setEach<CallBase>(Fields, [](CallBase &I, Type *Ty) { I.mutateFunctionType(cast<FunctionType>(Ty)); });
  case TypeField::ValueType:
    return setEach<GlobalValue>(Fields, [](GlobalValue &G, Type *Ty) { G.*GlobalFields::ValueTypeField = Ty; });
  }
}
}
} // namespace las
