// Reads instructions and globals in batches: one visit shows every field that holds a type, a constant or metadata.
#include "shim.h"

#include <llvm/IR/Constants.h>
#if LLVM_VERSION_MAJOR >= 19
#include <llvm/IR/DebugProgramInstruction.h>
#endif

#include <array>

using namespace las;
using namespace llvm;

namespace {

constexpr size_t BatchSize = 128;
// How far to load ahead from memory, and from the processor's larger caches.
constexpr intptr_t FarAhead = 4096, NearAhead = 512;

using Typed = Field<Value *, Type *>;
using Attributed = Field<Value *, AttributeListHandle>;

void prefetch([[maybe_unused]] const void *Object, [[maybe_unused]] intptr_t Offset) {
#if defined(__GNUC__)
  __builtin_prefetch(reinterpret_cast<const void *>(reinterpret_cast<intptr_t>(Object) + Offset));
#endif
}

// Instructions mostly lie in the order in which they were made. Unless this is inlined, GCC drops its calls as idle.
LLVM_ATTRIBUTE_ALWAYS_INLINE void prefetchLaterOnes(Instruction &I, intptr_t Ahead) {
  prefetch(&I, Ahead);
  prefetch(&I, Ahead + 64);
  prefetch(&I, Ahead + 128);
}

// Appends to an array that has room.
template <typename T> struct Cursor {
  T *Begin, *End;

  Cursor(T *Items) : Begin(Items), End(Items) {}
  // `Wanted` is 0 or 1. It writes first, so that the caller has no branch to mispredict.
  void pushIf(size_t Wanted, T Item) {
    *End = Item;
    End += Wanted;
  }
  void push(T Item) { *End++ = Item; }
  void clear() { End = Begin; }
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

// By the ID of a value, 1 if it is in the class. A look-up takes fewer instructions than any test.
using ValueClass = std::array<uint8_t, 256>;

// Numbers, and values that are listed elsewhere in the module, are not.
constexpr ValueClass OwnOperands = [] {
  ValueClass Table = {};
  for (unsigned ID = 0; ID < Value::InstructionVal; ++ID)
    Table[ID] = 1;
  for (unsigned ID : {Value::ArgumentVal, Value::BasicBlockVal, Value::FunctionVal, Value::GlobalVariableVal,
                      Value::GlobalAliasVal, Value::GlobalIFuncVal, Value::ConstantIntVal, Value::ConstantFPVal})
    Table[ID] = 0;
  return Table;
}();

// These hold more than a type and operands, or may have to go.
constexpr ValueClass SpecialInstructions = [] {
  ValueClass Table = {};
  constexpr unsigned Operations[] = {Instruction::GetElementPtr, Instruction::AddrSpaceCast, Instruction::Alloca,
                                     Instruction::Call,          Instruction::Invoke,        Instruction::CallBr};
  for (unsigned Operation : Operations)
    Table[Value::InstructionVal + Operation] = 1;
  return Table;
}();

unsigned isOwnOperand(const Value *V) { return OwnOperands[V->getValueID()]; }

// Locations have a list of their own. Under the others, the verifier allows an instruction only numbers and strings.
constexpr uint64_t KindsLeftOut = 1 << LLVMContext::MD_dbg | 1 << LLVMContext::MD_alias_scope |
                                  1 << LLVMContext::MD_noalias | 1 << LLVMContext::MD_range |
                                  1 << LLVMContext::MD_align | 1 << LLVMContext::MD_dereferenceable |
                                  1 << LLVMContext::MD_dereferenceable_or_null;

constexpr bool isExclusion([[maybe_unused]] unsigned Kind) {
#if LLVM_VERSION_MAJOR >= 20
  return Kind == LLVMContext::MD_noalias_addrspace;
#else
  return false;
#endif
}

// The lists that have no bound on their length.
struct OpenLists {
  SmallVector<Field<Use *, Value *>, 64> Operands;
  SmallVector<Field<Use *, Metadata *>, 16> MetadataOperands;
  SmallVector<Metadata *, 2 * BatchSize> Nodes;
  SmallVector<Field<Instruction *, Metadata *>, 0> Exclusions;
  SmallVector<RecordEntry, 0> Records;

  LLVM_ATTRIBUTE_ALWAYS_INLINE void addOperand(Use &U) {
    if (auto *Wrapper = dyn_cast<MetadataAsValue>(U.get()))
      MetadataOperands.push_back({&U, Wrapper->getMetadata()});
    else
      Operands.push_back({&U, U.get()});
  }

  LLVM_ATTRIBUTE_NOINLINE void readAttachments(GlobalObject *Holder) {
    SmallVector<std::pair<unsigned, MDNode *>, 8> Found;
    Holder->getAllMetadata(Found);
    for (auto &KindAndNode : Found)
      Nodes.push_back(KindAndNode.second);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void readAttachments(Instruction *Holder) {
    auto Read = [this, Holder](unsigned Kind, MDNode *Node) {
      if (Kind >= 64 || !(KindsLeftOut >> Kind & 1))
        Nodes.push_back(Node);
      if (isExclusion(Kind))
        Exclusions.push_back({Holder, Node});
      return false;
    };
#if LLVM_VERSION_MAJOR >= 18
    // Erases nothing. It is the only visit of the attachments that does not copy and sort them.
    Holder->eraseMetadataIf(Read);
#else
    SmallVector<std::pair<unsigned, MDNode *>, 8> Found;
    Holder->getAllMetadataOtherThanDebugLoc(Found);
    for (auto [Kind, Node] : Found)
      Read(Kind, Node);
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

  LLVM_ATTRIBUTE_ALWAYS_INLINE bool show(Batch &Out, const Visitor &To) {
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

// What an instruction is cannot be predicted, so the loop that follows the list sorts without branching. Short loops
// over each sort come after it, and their cache misses overlap.
struct BodyReader : OpenLists {
  // Few instructions have more, and very few more than twice as many.
  static constexpr size_t UsualOperands = 4;

  Wanted Options;
  const Visitor &To;
  Instruction *SpecialBuffer[BatchSize], *GepBuffer[BatchSize], *CallBuffer[BatchSize], *CastBuffer[BatchSize],
      *AnnotatedBuffer[BatchSize];
  Metadata *LocationBuffer[BatchSize];
  uintptr_t UseBuffer[2 * UsualOperands * BatchSize];
  Typed OwnBuffer[BatchSize], HeldBuffer[2 * BatchSize], AllocatedBuffer[BatchSize];
  Attributed AttributeBuffer[BatchSize];

  // The instructions of one batch, by what they hold.
  struct Sorted {
    size_t Count;
    Cursor<Typed> Own;
    Cursor<Instruction *> Special, Annotated;
    Cursor<Metadata *> Locations;
    Cursor<uintptr_t> Uses;
  };

  BodyReader(Wanted Options, const Visitor &To) : Options(Options), To(To) {}

  Sorted empty() { return {0, OwnBuffer, SpecialBuffer, AnnotatedBuffer, LocationBuffer, UseBuffer}; }

  static bool isWanted(Type *Ty, Type *Skipped) { return (Ty != Skipped) & hasSubtypesOrSpace(Ty); }

  template <bool WithAttachments> LLVM_ATTRIBUTE_ALWAYS_INLINE void read(ArrayRef<Function *> Functions) {
    Sorted Lists = empty();
    Metadata *Previous = nullptr;
    Type *Skipped = Options.skipped_type;
    intptr_t Ahead = Options.is_cold ? FarAhead : NearAhead;
    for (Function *F : Functions)
      for (BasicBlock &Block : *F)
        for (Instruction &I : Block) {
          prefetchLaterOnes(I, Ahead);
          Lists.Own.pushIf(isWanted(I.getType(), Skipped), {&I, I.getType()});
          Lists.Special.pushIf(SpecialInstructions[I.getValueID()], &I);
          listOperands(I, Lists.Uses);
          readRecords(&I);
          if constexpr (WithAttachments) {
            Metadata *Location = I.getDebugLoc().getAsMDNode();
            Lists.Annotated.pushIf(I.hasMetadataOtherThanDebugLoc(), &I);
            Lists.Locations.pushIf((Location != nullptr) & (Location != Previous), Location);
            Previous = Location;
          }
          if (LLVM_UNLIKELY(++Lists.Count == BatchSize) && !show(std::exchange(Lists, empty())))
            return;
        }
    if (Lists.Count > 0)
      show(Lists);
  }

  LLVM_ATTRIBUTE_NOINLINE void readWithAttachments(ArrayRef<Function *> Functions) { read<true>(Functions); }

  // It writes a fixed number of addresses, and keeps as many as there are operands.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void listOperands(Instruction &I, Cursor<uintptr_t> &Uses) {
    size_t Count = I.getNumOperands();
    auto Write = [&, First = reinterpret_cast<uintptr_t>(I.op_begin())](size_t From) {
      for (size_t Index = From; Index < From + UsualOperands; ++Index)
        Uses.End[Index] = First + Index * sizeof(Use);
    };
    Write(0);
    if (LLVM_UNLIKELY(Count > UsualOperands)) {
      if (LLVM_UNLIKELY(Count > 2 * UsualOperands))
        return readManyOperands(I);
      Write(UsualOperands);
    }
    Uses.End += Count;
  }

  LAS_HOT LLVM_ATTRIBUTE_NOINLINE void readManyOperands(Instruction &I) {
    for (Use &U : I.operands())
      if (isOwnOperand(U.get()))
        addOperand(U);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void readOperands(Cursor<uintptr_t> Uses) {
    Cursor<uintptr_t> Own = Uses.data();
    for (uintptr_t Address : Uses)
      Own.pushIf(isOwnOperand(reinterpret_cast<Use *>(Address)->get()), Address);
    for (uintptr_t Address : Own)
      addOperand(*reinterpret_cast<Use *>(Address));
  }

  LLVM_ATTRIBUTE_NOINLINE void readMetadata(Sorted &Lists) {
    if (Options.attachments == Attachments::Exclusions) {
      for (Instruction *I : Lists.Annotated)
        readExclusion(I);
      Lists.Locations.clear();
      return;
    }
    if (Options.is_cold) {
      // A node's operands lie just ahead of it.
      for (Metadata *Location : Lists.Locations)
        prefetch(Location, -16);
      // The visit is too slow for its misses to overlap. A search for a kind that nothing has loads the lists.
      for (Instruction *I : Lists.Annotated)
        I->getMetadata(~0u);
    }
    for (Instruction *I : Lists.Annotated)
      readAttachments(I);
  }

  // Says whether to go on.
  LAS_HOT LLVM_ATTRIBUTE_NOINLINE bool show(Sorted Lists) {
    readOperands(Lists.Uses);
    if (Options.attachments != Attachments::Ignored)
      readMetadata(Lists);

    Cursor<Instruction *> Geps = GepBuffer, Casts = CastBuffer, Calls = CallBuffer;
    Cursor<Typed> Allocated = AllocatedBuffer;
    for (Instruction *I : Lists.Special) {
      unsigned Operation = I->getOpcode();
      bool IsGep = Operation == Instruction::GetElementPtr, IsCast = Operation == Instruction::AddrSpaceCast;
      if (auto *Alloca = dyn_cast<AllocaInst>(I); LLVM_UNLIKELY(Alloca)) {
        Allocated.push({Alloca, Alloca->getAllocatedType()});
        continue;
      }
      Geps.pushIf(IsGep, I);
      Casts.pushIf(IsCast, I);
      Calls.pushIf(1 - IsGep - IsCast, I);
    }

    Cursor<Typed> Sources = HeldBuffer;
    for (Instruction *I : Geps) {
      Type *Source = cast<GetElementPtrInst>(I)->getSourceElementType();
      Sources.pushIf(isWanted(Source, Options.skipped_type), {I, Source});
    }
    Cursor<Typed> Elements = Sources.end();
    for (Typed &Source : Sources)
      Elements.push({Source.holder, cast<GetElementPtrInst>(Source.holder)->getResultElementType()});

    Cursor<Typed> Signatures = Elements.end();
    Cursor<Attributed> Attributes = AttributeBuffer;
    SmallVector<CallBase *, 16> IndirectCalls;
    for (Instruction *I : Calls) {
      auto *Call = cast<CallBase>(I);
      Signatures.push({Call, Call->getFunctionType()});
      Attributes.pushIf(!Call->getAttributes().isEmpty(), {Call, Call->getAttributes().getRawPointer()});
      if (!Call->getCalledFunction())
        IndirectCalls.push_back(Call);
    }

    Batch Out;
    Out.instruction_count = Lists.Count;
    lend(Out, TypeField::Own, Lists.Own);
    lend(Out, TypeField::GepSource, Sources);
    lend(Out, TypeField::GepElement, Elements);
    lend(Out, TypeField::Allocated, Allocated);
    lend(Out, TypeField::Signature, Signatures);
    Out.types[static_cast<size_t>(TypeField::ValueType)] = {};
    Out.attributes = slice(Attributes);
    Out.casts = slice(Casts);
    Out.indirect_calls = slice(IndirectCalls);
    Out.locations = slice(Lists.Locations);
    Out.definitions = {};
    return OpenLists::show(Out, To);
  }
};

struct GlobalReader : OpenLists {
  SmallVector<Typed, 2 * BatchSize> Own;
  SmallVector<Typed, BatchSize> ValueTypes;
  SmallVector<Attributed, BatchSize> Attributes;
  SmallVector<Function *, BatchSize> Definitions;

  LAS_HOT void read(GlobalValue &Global, bool WithAttachments) {
    Own.push_back({&Global, Global.getType()});
    if (hasSubtypesOrSpace(Global.getValueType()))
      ValueTypes.push_back({&Global, Global.getValueType()});
    if (auto *Object = dyn_cast<GlobalObject>(&Global); WithAttachments && Object && Object->hasMetadata())
      readAttachments(Object);
    for (Use &U : Global.operands())
      if (isPresent(Global, U) && isOwnOperand(U.get()))
        addOperand(U);
    auto *F = dyn_cast<Function>(&Global);
    if (!F)
      return;
    if (!F->empty())
      Definitions.push_back(F);
    if (!F->getAttributes().isEmpty())
      Attributes.push_back({F, F->getAttributes().getRawPointer()});
  }

  LAS_HOT LLVM_ATTRIBUTE_NOINLINE bool show(const Visitor &To) {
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

void las_prefetch_surroundings(Slice<Instruction *> Instructions) {
  // Its operand and the allocator's header, and mostly its neighbours in the block too.
  for (Instruction *I : items(Instructions))
    for (intptr_t Offset : {-128, -64, 0, 64, 128})
      prefetch(I, Offset);
  for (Instruction *I : items(Instructions)) {
    if (!I->use_empty())
      prefetch(&*I->use_begin(), 0);
    if (I->getNumOperands() > 0)
      prefetch(I->op_begin()->get(), 0);
    prefetch(I->getDebugLoc().getAsMDNode(), 0);
    prefetch(I->getParent(), 32);
  }
}

void las_outlines(Function *F, Sink<Outline> *Found) {
  SmallVector<Outline, BatchSize> Outlines;
  for (BasicBlock &Block : *F)
    for (Instruction &I : Block) {
      prefetchLaterOnes(I, FarAhead);
      Type *Subject = I.getType();
      if (auto *Store = dyn_cast<StoreInst>(&I))
        Subject = Store->getValueOperand()->getType();
      else if (auto *Alloca = dyn_cast<AllocaInst>(&I))
        Subject = Alloca->getAllocatedType();
      else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
        Subject = GEP->getSourceElementType();
      if (Opcode Operation = las_opcode(&I); Operation != Opcode::Other)
        Outlines.push_back({&I, Subject, Operation, I.isAtomic()});
    }
  append(Found, slice(Outlines));
}

LAS_HOT void las_read_bodies(Slice<Function *> Functions, Wanted Options, const Visitor *To) {
  BodyReader Reader(Options, *To);
  if (Options.attachments == Attachments::Ignored)
    Reader.read<false>(items(Functions));
  else
    Reader.readWithAttachments(items(Functions));
}

LAS_HOT void las_read_globals(Module *M, bool WithAttachments, const Visitor *To) {
  GlobalReader Reader;
  auto ReadAll = [&](auto Globals) {
    for (GlobalValue &Global : Globals) {
      Reader.read(Global, WithAttachments);
      if (Reader.Own.size() >= BatchSize && !Reader.show(*To))
        return false;
    }
    return true;
  };
  if (ReadAll(M->globals()) && ReadAll(M->aliases()) && ReadAll(M->ifuncs()) && ReadAll(M->functions()))
    Reader.show(*To);
}

LAS_HOT void las_set_argument_types(Function *F, Type *Signature) {
  // Arguments that nothing has asked for yet will take their types from the function's signature.
  if (!F->hasLazyArguments())
    for (auto [A, Ty] : zip(F->args(), cast<FunctionType>(Signature)->params()))
      A.mutateType(Ty);
}

LAS_HOT void las_set_types(TypeField Kind, Slice<Typed> Fields) {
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
