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
constexpr intptr_t PrefetchBytes = 4096;

using Typed = Field<Value *, Type *>;
using Attributed = Field<Value *, AttributeListHandle>;

void prefetch([[maybe_unused]] const void *Object, [[maybe_unused]] intptr_t Offset) {
#if defined(__GNUC__)
  __builtin_prefetch(reinterpret_cast<const void *>(reinterpret_cast<intptr_t>(Object) + Offset));
#endif
}

// Instructions mostly lie in the order in which they were made. Unless this is inlined, GCC drops its calls as idle.
LLVM_ATTRIBUTE_ALWAYS_INLINE void prefetchLaterOnes(Instruction &I) {
  for (intptr_t Line : {0, 64, 128})
    prefetch(&I, PrefetchBytes + Line);
}

// Appends to an array that has room.
template <typename T> struct Cursor {
  T *Begin, *End;

  Cursor(T *Items) : Begin(Items), End(Items) {}
  // It writes first, so that the caller has no branch to mispredict.
  void pushIf(bool Wanted, T Item) {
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

// Numbers, and values that are listed elsewhere in the module, are not.
bool isOwnOperand(const Value *V) {
  static_assert(Value::InstructionVal < 64);
  constexpr auto Bit = [](unsigned ID) { return uint64_t(1) << ID; };
  constexpr uint64_t Skipped = Bit(Value::InstructionVal) | Bit(Value::ArgumentVal) | Bit(Value::BasicBlockVal) |
                               Bit(Value::FunctionVal) | Bit(Value::GlobalVariableVal) | Bit(Value::GlobalAliasVal) |
                               Bit(Value::GlobalIFuncVal) | Bit(Value::ConstantIntVal) | Bit(Value::ConstantFPVal);
  return !(Skipped >> std::min<unsigned>(V->getValueID(), Value::InstructionVal) & 1);
}

// On an instruction, the verifier allows nothing but numbers and strings under these.
constexpr uint64_t KindsOfNumbersAndStrings =
    1 << LLVMContext::MD_alias_scope | 1 << LLVMContext::MD_noalias | 1 << LLVMContext::MD_range |
    1 << LLVMContext::MD_align | 1 << LLVMContext::MD_dereferenceable | 1 << LLVMContext::MD_dereferenceable_or_null;

// The lists that have no bound on their length.
struct OpenLists {
  SmallVector<Field<Use *, Value *>, 64> Operands;
  SmallVector<Field<Use *, Metadata *>, 16> MetadataOperands;
  SmallVector<Metadata *, 2 * BatchSize> Nodes;
  SmallVector<Field<Instruction *, Metadata *>, 0> Exclusions;
  SmallVector<RecordEntry, 0> Records;

  void addOperand(Use &U) {
    if (auto *Wrapper = dyn_cast<MetadataAsValue>(U.get()))
      MetadataOperands.push_back({&U, Wrapper->getMetadata()});
    else
      Operands.push_back({&U, U.get()});
  }

  void readAttachments(Value *Holder, uint64_t SkippedKinds) {
    auto IsWanted = [&](unsigned Kind) { return Kind >= 64 || !(SkippedKinds >> Kind & 1); };
    struct Fields : Value {
      static constexpr auto all() { return &Fields::getAllMetadata; }
#if LLVM_VERSION_MAJOR >= 18
      static constexpr auto visit() { return &Fields::eraseMetadataIf; }
#endif
    };
#if LLVM_VERSION_MAJOR >= 18
    // Erases nothing. It is the only visit of the attachments that does not copy and sort them.
    (Holder->*Fields::visit())([&](unsigned Kind, MDNode *Node) {
      if (IsWanted(Kind))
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
      if (IsWanted(KindAndNode.first))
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

// One loop follows the list and takes what lies in the instructions themselves. The attachments, which are a cache miss
// each, come after it.
struct BodyReader : OpenLists {
  Wanted Options;
  const Visitor &To;
  Typed OwnBuffer[BatchSize], SourceBuffer[BatchSize], ElementBuffer[BatchSize], AllocatedBuffer[BatchSize],
      SignatureBuffer[BatchSize];
  Attributed AttributeBuffer[BatchSize];
  CallBase *CallBuffer[BatchSize];
  Instruction *CastBuffer[BatchSize], *AnnotatedBuffer[BatchSize];
  Metadata *LocationBuffer[BatchSize];
  Cursor<Typed> Own = OwnBuffer, Sources = SourceBuffer, Elements = ElementBuffer, Allocated = AllocatedBuffer,
                Signatures = SignatureBuffer;
  Cursor<Attributed> Attributes = AttributeBuffer;
  Cursor<CallBase *> IndirectCalls = CallBuffer;
  Cursor<Instruction *> Casts = CastBuffer, Annotated = AnnotatedBuffer;
  Cursor<Metadata *> Locations = LocationBuffer;

  BodyReader(Wanted Options, const Visitor &To) : Options(Options), To(To) {}

  bool isWanted(Type *Ty) const { return Ty != Options.skipped_type && hasSubtypesOrSpace(Ty); }

  void read(ArrayRef<Function *> Functions) {
    size_t Count = 0;
    Metadata *Previous = nullptr;
    bool WantsMetadata = Options.attachments != Attachments::Ignored;
    for (Function *F : Functions)
      for (BasicBlock &Block : *F)
        for (Instruction &I : Block) {
          if (Options.is_cold)
            prefetchLaterOnes(I);
          readFields(I);
          for (Use &U : I.operands())
            if (isOwnOperand(U.get()))
              addOperand(U);
          readRecords(&I);
          if (WantsMetadata) {
            Metadata *Location = I.getDebugLoc().getAsMDNode();
            Annotated.pushIf(I.hasMetadataOtherThanDebugLoc(), &I);
            Locations.pushIf((Location != nullptr) & (Location != Previous), Location);
            Previous = Location;
          }
          if (LLVM_UNLIKELY(++Count == BatchSize) && !show(std::exchange(Count, 0)))
            return;
        }
    if (Count > 0)
      show(Count);
  }

  void readFields(Instruction &I) {
    if (isWanted(I.getType()))
      Own.push({&I, I.getType()});
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
      if (isWanted(GEP->getSourceElementType())) {
        Sources.push({GEP, GEP->getSourceElementType()});
        Elements.push({GEP, GEP->getResultElementType()});
      }
    } else if (isa<AddrSpaceCastInst>(I)) {
      Casts.push(&I);
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      Signatures.push({Call, Call->getFunctionType()});
      Attributes.pushIf(!Call->getAttributes().isEmpty(), {Call, Call->getAttributes().getRawPointer()});
      if (!Call->getCalledFunction())
        IndirectCalls.push(Call);
    } else if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
      Allocated.push({Alloca, Alloca->getAllocatedType()});
    }
  }

  void readMetadata() {
    if (Options.attachments == Attachments::Exclusions) {
      for (Instruction *I : Annotated)
        readExclusion(I);
      Locations.clear();
      return;
    }
    // A node's operands lie just ahead of it.
    for (Metadata *Location : Locations)
      prefetch(Location, -16);
    // The visit is too slow for its misses to overlap. A search for a kind that nothing has loads the lists.
    if (Options.is_cold)
      for (Instruction *I : Annotated)
        I->getMetadata(~0u);
    for (Instruction *I : Annotated)
      readAttachments(I, KindsOfNumbersAndStrings);
  }

  // Says whether to go on.
  LLVM_ATTRIBUTE_NOINLINE bool show(size_t Count) {
    readMetadata();
    Batch Out;
    Out.instruction_count = Count;
    lend(Out, TypeField::Own, Own);
    lend(Out, TypeField::GepSource, Sources);
    lend(Out, TypeField::GepElement, Elements);
    lend(Out, TypeField::Allocated, Allocated);
    lend(Out, TypeField::Signature, Signatures);
    Out.types[static_cast<size_t>(TypeField::ValueType)] = {};
    Out.attributes = slice(Attributes);
    Out.casts = slice(Casts);
    Out.indirect_calls = slice(IndirectCalls);
    Out.locations = slice(Locations);
    Out.definitions = {};
    [](auto &...Lists) { (Lists.clear(), ...); }(Own, Sources, Elements, Allocated, Signatures, Attributes,
                                                 IndirectCalls, Casts, Annotated, Locations);
    return OpenLists::show(Out, To);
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
      readAttachments(Object, 0);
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
    // Arguments that nothing has asked for yet will take their types from the signature.
    if (!F->hasLazyArguments())
      for (Argument &A : F->args())
        if (hasSubtypesOrSpace(A.getType()))
          Own.push_back({&A, A.getType()});
  }

  LLVM_ATTRIBUTE_NOINLINE bool show(const Visitor &To) {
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
      prefetchLaterOnes(I);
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

void las_read_bodies(Slice<Function *> Functions, Wanted Options, const Visitor *To) {
  BodyReader(Options, *To).read(items(Functions));
}

void las_read_globals(Module *M, const Visitor *To) {
  GlobalReader Reader;
  auto ReadAll = [&](auto Globals) {
    for (GlobalValue &Global : Globals) {
      Reader.read(Global);
      if (Reader.Own.size() >= BatchSize && !Reader.show(*To))
        return false;
    }
    return true;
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
