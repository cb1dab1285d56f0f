// Metadata and debug records.
#include "shim.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/ValueMapper.h>
#if LLVM_VERSION_MAJOR >= 19
#include <llvm/IR/DebugProgramInstruction.h>
#endif

using namespace las;
using namespace llvm;

static_assert(sizeof(MDOperand) == sizeof(Metadata *) && std::is_standard_layout_v<MDOperand>,
              "Rust reads the operands of a node as an array of pointers");

static bool isNumber(const ConstantAsMetadata &Wrapper) { return isa<ConstantInt, ConstantFP>(Wrapper.getValue()); }

namespace las {
extern "C" {

MetadataKind las_metadata_kind(Metadata *MD) {
  if (isa<DIArgList>(MD))
    return MetadataKind::ValueList;
  if (isa<MDNode>(MD))
    return isa<MDTuple>(MD) ? MetadataKind::Tuple : MetadataKind::DebugInfo;
  if (auto *Wrapper = dyn_cast<ConstantAsMetadata>(MD))
    return isNumber(*Wrapper) ? MetadataKind::Number : MetadataKind::Constant;
  return isa<LocalAsMetadata>(MD) ? MetadataKind::Local : MetadataKind::String;
}

Slice<Metadata *> las_metadata_operands(Metadata *MD) {
  if (auto *List = dyn_cast<DIArgList>(MD))
    return {reinterpret_cast<Metadata *const *>(List->getArgs().data()), List->getArgs().size()};
  if (auto *Node = dyn_cast<MDNode>(MD))
    return {reinterpret_cast<Metadata *const *>(Node->op_begin()), Node->getNumOperands()};
  return {};
}

LocationParts las_location_parts(Metadata *MD) {
  auto *Location = dyn_cast<DILocation>(MD);
  return Location ? LocationParts{Location->getRawScope(), Location->getRawInlinedAt()} : LocationParts{};
}

void las_read_operands(Slice<Metadata *> Nodes, bool SkipsDebugInfo, Sink<Metadata *> *NodesFound,
                       Sink<Value *> *ConstantsFound) {
  constexpr size_t Room = 256;
  Metadata *Operands[Room];
  size_t Count = 0;
  // Neither loop branches on what it finds, so their cache misses overlap.
  auto Sort = [&] {
    size_t Kept = 0;
    for (Metadata *Operand : ArrayRef<Metadata *>(Operands, Count)) {
      Operands[Kept] = Operand;
      Kept += SkipsDebugInfo ? isa<MDTuple>(Operand) : isa<MDNode>(Operand);
      if (auto *Wrapper = dyn_cast<ConstantAsMetadata>(Operand); Wrapper && !isNumber(*Wrapper))
        push(ConstantsFound, Wrapper->getValue());
    }
    append(NodesFound, {Operands, Kept});
    Count = 0;
  };
  for (Metadata *Node : items(Nodes)) {
    // Skipping the two names of a subprogram spares two cache misses.
    auto *Subprogram = dyn_cast<DISubprogram>(Node);
    Metadata *Name = Subprogram ? Subprogram->getRawName() : nullptr;
    Metadata *Symbol = Subprogram ? Subprogram->getRawLinkageName() : nullptr;
    for (Metadata *Operand : items(las_metadata_operands(Node))) {
      Operands[Count] = Operand;
      Count += (Operand != nullptr) & (Operand != Name) & (Operand != Symbol);
      if (Count == Room)
        Sort();
    }
  }
  Sort();
}

Value *las_metadata_value(Metadata *MD) {
  auto *Wrapper = dyn_cast<ValueAsMetadata>(MD);
  return Wrapper ? Wrapper->getValue() : nullptr;
}

Slice<uint8_t> las_metadata_string(Metadata *MD) {
  auto *String = dyn_cast<MDString>(MD);
  return bytes(String ? String->getString() : StringRef());
}

Metadata *las_empty_node(LLVMContext *Context) { return MDNode::get(*Context, {}); }

Metadata *las_value_list(LLVMContext *Context, Slice<Metadata *> Values) {
  return DIArgList::get(*Context, {reinterpret_cast<ValueAsMetadata *const *>(Values.data), Values.size});
}

// Copies the graph under each of `Nodes`. The copying stops at each `From[I]`, which becomes `To[I]`.
void las_copy_metadata(Slice<Metadata *> Nodes, Slice<Metadata *> From, Slice<Metadata *> To,
                       Sink<Metadata *> *Copies) {
  ValueToValueMapTy Map;
  for (auto [Old, New] : zip(items(From), items(To)))
    Map.MD()[Old].reset(New);
  ValueMapper Mapper(Map);
  for (Metadata *Node : items(Nodes))
    push(Copies, Mapper.mapMetadata(*Node));
}

Metadata *las_node_like(Metadata *Old, Slice<Metadata *> Operands, bool Distinct) {
  TempMDNode New = cast<MDNode>(Old)->clone();
  for (size_t Index = 0; Index < Operands.size; ++Index)
    New->replaceOperandWith(Index, Operands.data[Index]);
  return Distinct ? MDNode::replaceWithDistinct(std::move(New)) : MDNode::replaceWithUniqued(std::move(New));
}

bool las_is_distinct(Metadata *MD) { return isa<MDNode>(MD) && cast<MDNode>(MD)->isDistinct(); }

void las_set_node_operand(Metadata *Node, unsigned Index, Metadata *Operand) {
  cast<MDNode>(Node)->replaceOperandWith(Index, Operand);
}

Metadata *las_subprogram(Function *F) { return F->getSubprogram(); }

Metadata *las_location(Instruction *I) { return I->getDebugLoc().getAsMDNode(); }

unsigned las_source_line(Value *V, Slice<uint8_t> *File) {
  auto *I = dyn_cast<Instruction>(V);
  if (DILocation *Location = I ? I->getDebugLoc().get() : nullptr) {
    *File = bytes(Location->getFilename());
    return Location->getLine();
  }
  DISubprogram *Subprogram = isa<Function>(V) ? cast<Function>(V)->getSubprogram() : nullptr;
  *File = bytes(Subprogram ? Subprogram->getFilename() : "");
  return Subprogram ? Subprogram->getLine() : 0;
}

void las_set_line_zero(Instruction *I, Metadata *Subprogram) {
  I->setDebugLoc(DILocation::get(I->getContext(), 0, 0, cast<DISubprogram>(Subprogram)));
}

void las_attachments(Value *V, Sink<Attachment> *Out) {
  SmallVector<std::pair<unsigned, MDNode *>, 8> Found;
  if (auto *I = dyn_cast<Instruction>(V))
    I->getAllMetadata(Found);
  else if (auto *Object = dyn_cast<GlobalObject>(V))
    Object->getAllMetadata(Found);
  for (auto [Kind, Node] : Found)
    push(Out, {Kind, Node});
}

void las_set_attachment(Instruction *I, unsigned Kind, Metadata *Node) {
  I->setMetadata(Kind, cast_or_null<MDNode>(Node));
}

void las_add_global_attachment(GlobalValue *Global, unsigned Kind, Metadata *Node) {
  cast<GlobalObject>(Global)->addMetadata(Kind, *cast<MDNode>(Node));
}

void las_named_operands(NamedMDNode *Named, Sink<Metadata *> *Out) {
  for (MDNode *Node : Named->operands())
    push(Out, Node);
}

void las_set_named_operand(NamedMDNode *Named, unsigned Index, Metadata *Node) {
  Named->setOperand(Index, cast<MDNode>(Node));
}

#if LLVM_VERSION_MAJOR >= 19
void las_set_record_field(DbgRecord *Record, RecordField Field, Metadata *MD) {
  auto *Variable = dyn_cast<DbgVariableRecord>(Record);
  if (Field == RecordField::Location)
    Record->setDebugLoc(DebugLoc(cast<DILocation>(MD)));
  else if (!Variable)
    cast<DbgLabelRecord>(Record)->setLabel(cast<DILabel>(MD));
  else if (Field == RecordField::Subject)
    Variable->setVariable(cast<DILocalVariable>(MD));
  else if (Field == RecordField::Expression)
    Variable->setExpression(cast<DIExpression>(MD));
  else if (Field == RecordField::AddressExpression)
    Variable->setAddressExpression(cast<DIExpression>(MD));
  else if (Field == RecordField::Value)
    Variable->setRawLocation(MD);
  else
    Variable->setAddress(cast<ValueAsMetadata>(MD)->getValue());
}
#else
// Nothing yields a record before LLVM 19.
void las_set_record_field(DbgRecord *, RecordField, Metadata *) {}
#endif
}
} // namespace las
