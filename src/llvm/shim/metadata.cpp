// Metadata and debug records.
#include "shim.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/ValueMapper.h>
#if LLVM_VERSION_MAJOR >= 19
#include <llvm/IR/DebugProgramInstruction.h>
#endif

using namespace las;
using namespace llvm;

static_assert(sizeof(MDOperand) == sizeof(Metadata *), "Rust reads the operands of a node as an array of pointers");

static Slice<Metadata *> operands(const MDNode *Node, size_t First, size_t End) {
  return {reinterpret_cast<Metadata *const *>(Node->op_begin() + First), End - First};
}

namespace las {
extern "C" {

MetadataKind las_metadata_kind(Metadata *MD) {
  if (isa<DIArgList>(MD))
    return MetadataKind::ValueList;
  if (isa<MDNode>(MD))
    return isa<MDTuple>(MD) ? MetadataKind::Tuple : MetadataKind::DebugInfo;
  if (auto *Wrapper = dyn_cast<ConstantAsMetadata>(MD))
    return isa<ConstantInt, ConstantFP>(Wrapper->getValue()) ? MetadataKind::Number : MetadataKind::Constant;
  return isa<LocalAsMetadata>(MD) ? MetadataKind::Local : MetadataKind::String;
}

Slice<Metadata *> las_metadata_operands(Metadata *MD) {
  if (auto *List = dyn_cast<DIArgList>(MD))
    return {reinterpret_cast<Metadata *const *>(List->getArgs().data()), List->getArgs().size()};
  auto *Node = dyn_cast<MDNode>(MD);
  return Node ? operands(Node, 0, Node->getNumOperands()) : Slice<Metadata *>{};
}

// The operands of a scope that follow its names. Skipping the names spares two cache misses.
Slice<Metadata *> las_scope_operands(Metadata *Scope, Slice<Metadata *> *AfterNames) {
  auto *Subprogram = dyn_cast<DISubprogram>(Scope);
  if (!Subprogram)
    return las_metadata_operands(Scope);
  *AfterNames = operands(Subprogram, 4, Subprogram->getNumOperands());
  return operands(Subprogram, 0, 2);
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

Metadata *las_tuple_like(Metadata *Old, Slice<Metadata *> Operands) {
  auto *Tuple = cast<MDTuple>(Old);
  return Tuple->isDistinct() ? MDTuple::getDistinct(Tuple->getContext(), items(Operands))
                             : MDTuple::get(Tuple->getContext(), items(Operands));
}

Metadata *las_subprogram(Function *F) { return F->getSubprogram(); }

Metadata *las_location(Instruction *I) { return I->getDebugLoc().getAsMDNode(); }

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
