// Metadata and debug records.
#include "shim.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>
#if LLVM_VERSION_MAJOR >= 19
#include <llvm/IR/DebugProgramInstruction.h>
#endif

using namespace las;
using namespace llvm;

// Must match `MetadataKind` in metadata.rs.
enum class MetadataKind : uint8_t { String, Constant, Local, ValueList, Node };

// Must match `RecordField` in metadata.rs.
enum class RecordField : uint8_t { Value, Address, Subject, Location };

// Must match `Attachment` in metadata.rs.
struct Attachment {
  unsigned Kind;
  Metadata *Node;
};

static_assert(sizeof(MDOperand) == sizeof(Metadata *), "Rust reads the operands of a node as an array of pointers");

extern "C" {

MetadataKind las_metadata_kind(Metadata *MD) {
  if (isa<DIArgList>(MD))
    return MetadataKind::ValueList;
  if (isa<MDNode>(MD))
    return MetadataKind::Node;
  if (isa<ConstantAsMetadata>(MD))
    return MetadataKind::Constant;
  return isa<LocalAsMetadata>(MD) ? MetadataKind::Local : MetadataKind::String;
}

Slice las_metadata_operands(Metadata *MD) {
  if (auto *List = dyn_cast<DIArgList>(MD))
    return slice(List->getArgs());
  auto *Node = dyn_cast<MDNode>(MD);
  return Node ? Slice{Node->op_begin(), Node->getNumOperands()} : Slice{nullptr, 0};
}

// The operands of a scope that follow its names. Skipping the names spares two cache misses.
Slice las_scope_operands(Metadata *Scope, Slice *AfterNames) {
  auto *Node = cast<MDNode>(Scope);
  size_t Count = Node->getNumOperands();
  bool Named = isa<DISubprogram>(Node);
  *AfterNames = {Node->op_begin() + (Named ? 4 : 0), Named ? Count - 4 : 0};
  return {Node->op_begin(), Named ? 2 : Count};
}

Value *las_metadata_value(Metadata *MD) {
  auto *Wrapper = dyn_cast<ValueAsMetadata>(MD);
  return Wrapper ? Wrapper->getValue() : nullptr;
}

Slice las_metadata_string(Metadata *MD) {
  auto *String = dyn_cast<MDString>(MD);
  return slice(String ? String->getString() : StringRef());
}

Metadata *las_empty_node(LLVMContext *Context) { return MDNode::get(*Context, {}); }

Metadata *las_value_list(LLVMContext *Context, ValueAsMetadata *const *Values, size_t Count) {
  return DIArgList::get(*Context, {Values, Count});
}

// Copies the graph under each of `Nodes` and writes the copy in its place. The copying stops at each `From[I]`,
// which becomes `To[I]`.
void las_copy_metadata(Metadata **Nodes, size_t Count, Metadata *const *From, Metadata *const *To, size_t Fixed) {
  ValueToValueMapTy Map;
  for (size_t I = 0; I != Fixed; ++I)
    Map.MD()[From[I]].reset(To[I]);
  ValueMapper Mapper(Map);
  for (size_t I = 0; I != Count; ++I)
    Nodes[I] = Mapper.mapMetadata(*Nodes[I]);
}

void las_attachments(Value *V, Sink<Attachment> *Out) {
  SmallVector<std::pair<unsigned, MDNode *>, 8> Found;
  if (auto *I = dyn_cast<Instruction>(V))
    I->getAllMetadata(Found);
  else if (auto *Object = dyn_cast<GlobalObject>(V))
    Object->getAllMetadata(Found);
  for (auto [Kind, Node] : Found)
    Out->push({Kind, Node});
}

void las_set_attachment(Value *I, unsigned Kind, Metadata *Node) {
  cast<Instruction>(I)->setMetadata(Kind, cast_or_null<MDNode>(Node));
}

void las_add_global_attachment(Value *Global, unsigned Kind, Metadata *Node) {
  cast<GlobalObject>(Global)->addMetadata(Kind, *cast<MDNode>(Node));
}

void las_named_operands(NamedMDNode *Named, Sink<Metadata *> *Out) {
  for (MDNode *Node : Named->operands())
    Out->push(Node);
}

void las_set_named_operand(NamedMDNode *Named, unsigned Index, Metadata *Node) {
  Named->setOperand(Index, cast<MDNode>(Node));
}

#if LLVM_VERSION_MAJOR >= 19
Metadata *las_record_field(DbgRecord *Record, RecordField Field) {
  if (Field == RecordField::Location)
    return Record->getDebugLoc().getAsMDNode();
  auto *Variable = dyn_cast<DbgVariableRecord>(Record);
  if (Field == RecordField::Subject)
    return Variable ? Variable->getRawVariable() : cast<DbgLabelRecord>(Record)->getRawLabel();
  if (!Variable)
    return nullptr;
  if (Field == RecordField::Value)
    return Variable->getRawLocation();
  return Variable->isDbgAssign() ? Variable->getRawAddress() : nullptr;
}

void las_set_record_field(DbgRecord *Record, RecordField Field, Metadata *MD) {
  auto *Variable = dyn_cast<DbgVariableRecord>(Record);
  if (Field == RecordField::Location)
    Record->setDebugLoc(DebugLoc(cast<MDNode>(MD)));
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
Metadata *las_record_field(void *, RecordField) { return nullptr; }
void las_set_record_field(void *, RecordField, Metadata *) {}
#endif
}
