// The types in debug info, and the places where it names an address space.
#include "shim.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace las;
using namespace llvm;

namespace las {
extern "C" {

Slice<uint8_t> las_debug_tag(Metadata *MD) {
  auto *Node = dyn_cast<DINode>(MD);
  return bytes(Node ? dwarf::TagString(Node->getTag()) : "");
}

Slice<uint8_t> las_debug_encoding(Metadata *MD) {
  auto *Basic = dyn_cast<DIBasicType>(MD);
  return bytes(Basic ? dwarf::AttributeEncodingString(Basic->getEncoding()) : "");
}

Slice<uint8_t> las_debug_name(Metadata *MD) { return bytes(isa<DIType>(MD) ? cast<DIType>(MD)->getName() : ""); }

uint64_t las_debug_bits(Metadata *MD) { return isa<DIType>(MD) ? cast<DIType>(MD)->getSizeInBits() : 0; }

uint32_t las_debug_alignment(Metadata *MD) { return isa<DIType>(MD) ? cast<DIType>(MD)->getAlignInBits() : 0; }

int32_t las_debug_flags(Metadata *MD) { return isa<DIType>(MD) ? cast<DIType>(MD)->getFlags() : DINode::FlagZero; }

Metadata *las_debug_base(Metadata *MD) {
  if (auto *Subprogram = dyn_cast<DISubprogram>(MD))
    return Subprogram->getRawType();
  if (auto *Composite = dyn_cast<DICompositeType>(MD))
    return Composite->getRawBaseType();
  return isa<DIDerivedType>(MD) ? cast<DIDerivedType>(MD)->getRawBaseType() : nullptr;
}

Metadata *las_debug_elements(Metadata *MD) {
  if (auto *Signature = dyn_cast<DISubroutineType>(MD))
    return Signature->getRawTypeArray();
  return isa<DICompositeType>(MD) ? cast<DICompositeType>(MD)->getRawElements() : nullptr;
}

Metadata *las_debug_count(Metadata *MD) {
  return isa<DISubrange>(MD) ? cast<DISubrange>(MD)->getRawCountNode() : nullptr;
}

bool las_debug_is_no_call(Metadata *MD) {
  return isa<DISubroutineType>(MD) && cast<DISubroutineType>(MD)->getCC() == dwarf::DW_CC_nocall;
}

int64_t las_debug_space(Metadata *MD) {
  auto *Pointer = dyn_cast<DIDerivedType>(MD);
  return Pointer && Pointer->getDWARFAddressSpace() ? int64_t(*Pointer->getDWARFAddressSpace()) : -1;
}

Metadata *las_with_debug_space(Module *M, Metadata *MD, int64_t Number) {
  auto *Old = cast<DIDerivedType>(MD);
  decltype(Old->getDWARFAddressSpace()) Space;
  if (Number >= 0)
    Space = unsigned(Number);
  DIBuilder Builder(*M);
  DIDerivedType *New = Old->getTag() == dwarf::DW_TAG_pointer_type
                           ? Builder.createPointerType(Old->getBaseType(), Old->getSizeInBits(), Old->getAlignInBits(),
                                                       Space, Old->getName(), Old->getAnnotations())
                           : Builder.createReferenceType(Old->getTag(), Old->getBaseType(), Old->getSizeInBits(),
                                                         Old->getAlignInBits(), Space);
  return MDNode::replaceWithUniqued(New->cloneWithFlags(Old->getFlags()));
}

void las_declare_as_local(Instruction *Before, Value *Slot, Metadata *Description) {
  auto *Global = cast<DIGlobalVariableExpression>(Description);
  DIGlobalVariable *Old = Global->getVariable();
  DISubprogram *Scope = Before->getFunction()->getSubprogram();
  DIBuilder Builder(*Before->getModule());
  DILocalVariable *New =
      Builder.createAutoVariable(Scope, Old->getName(), Old->getFile(), Old->getLine(), Old->getType());
  DIExpression *Address = DIExpression::prepend(Global->getExpression(), DIExpression::DerefBefore);
  DILocation *Location = DILocation::get(Before->getContext(), 0, 0, Scope);
#if LLVM_VERSION_MAJOR >= 20
  Builder.insertDeclare(Slot, New, Address, Location, Before->getIterator());
#else
  Builder.insertDeclare(Slot, New, Address, Location, Before);
#endif
}

// A node's flags cannot change, so each description is made again, and all that leads to it follows.
void las_drop_all_calls_described(Module *M) {
  if (M->debug_compile_units().empty())
    return;
  DebugInfoFinder Finder;
  Finder.processModule(*M);
  ValueToValueMapTy Map;
  SmallVector<DISubprogram *> Made;
  for (DISubprogram *Old : Finder.subprograms())
    if (Old->areAllCallsDescribed()) {
      auto Flags = Old->getFlags() & ~DINode::FlagAllCallsDescribed;
      Made.push_back(MDNode::replaceWithDistinct(Old->cloneWithFlags(Flags)));
      Map.MD()[Old].reset(Made.back());
    }
  if (Made.empty())
    return;
  ValueMapper Mapper(Map, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs);
  for (DISubprogram *New : Made)
    Mapper.mapMDNode(*New);
  for (Function &F : *M)
    Mapper.remapFunction(F);
  for (GlobalVariable &Variable : M->globals()) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    Variable.getDebugInfo(Descriptions);
    Variable.eraseMetadata(LLVMContext::MD_dbg);
    for (DIGlobalVariableExpression *Old : Descriptions)
      Variable.addDebugInfo(cast<DIGlobalVariableExpression>(Mapper.mapMDNode(*Old)));
  }
}

Slice<uint64_t> las_expression_words(Metadata *MD) {
  auto *Expression = dyn_cast<DIExpression>(MD);
  return slice(Expression ? Expression->getElements() : ArrayRef<uint64_t>());
}

Metadata *las_debug_expression(LLVMContext *Context, Slice<uint64_t> Words) {
  return DIExpression::get(*Context, items(Words));
}

void las_record_expressions([[maybe_unused]] Function *F, [[maybe_unused]] Sink<RecordEntry> *Found) {
#if LLVM_VERSION_MAJOR >= 19
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      push(Found, {&Record, Record.getExpression(), RecordField::Expression});
      if (Record.isDbgAssign())
        push(Found, {&Record, Record.getAddressExpression(), RecordField::AddressExpression});
    }
#endif
}
}
} // namespace las
