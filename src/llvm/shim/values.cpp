// Values and constants.
#include "shim.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Operator.h>

using namespace las;
using namespace llvm;

static Constant *rebuildGEP(GEPOperator *Old, Type *Source, ArrayRef<Constant *> Operands) {
#if LLVM_VERSION_MAJOR >= 19
  return ConstantExpr::getGetElementPtr(Source, Operands[0], Operands.drop_front(), Old->getNoWrapFlags(),
                                        Old->getInRange());
#else
  return ConstantExpr::getGetElementPtr(Source, Operands[0], Operands.drop_front(), Old->isInBounds(),
                                        Old->getInRangeIndex());
#endif
}

namespace las {
extern "C" {

LAS_HOT ValueKind las_value_kind(Value *V) {
  switch (V->getValueID()) {
  case Value::ArgumentVal:
    return ValueKind::Argument;
  case Value::BasicBlockVal:
    return ValueKind::Block;
  case Value::FunctionVal:
    return ValueKind::Function;
  case Value::GlobalVariableVal:
    return ValueKind::Variable;
  case Value::GlobalAliasVal:
  case Value::GlobalIFuncVal:
    return ValueKind::IndirectSymbol;
  case Value::BlockAddressVal:
    return ValueKind::BlockAddress;
  case Value::DSOLocalEquivalentVal:
  case Value::NoCFIValueVal:
    return ValueKind::SymbolWrapper;
  case Value::ConstantExprVal:
    return ValueKind::Expression;
  case Value::ConstantArrayVal:
  case Value::ConstantStructVal:
  case Value::ConstantVectorVal:
    return ValueKind::Aggregate;
#if LLVM_VERSION_MAJOR >= 19
  case Value::ConstantPtrAuthVal:
    return ValueKind::SignedPointer;
#endif
#if LLVM_VERSION_MAJOR >= 16
  case Value::ConstantTargetNoneVal:
#endif
  case Value::ConstantPointerNullVal:
  case Value::ConstantAggregateZeroVal:
    return ValueKind::Null;
  case Value::UndefValueVal:
    return ValueKind::Undef;
  case Value::PoisonValueVal:
    return ValueKind::Poison;
  case Value::InlineAsmVal:
    return ValueKind::InlineAsm;
  case Value::MetadataAsValueVal:
    return ValueKind::Metadata;
#if LLVM_VERSION_MAJOR >= 23
  case Value::ConstantByteVal:
#endif
  case Value::ConstantIntVal:
  case Value::ConstantFPVal:
  case Value::ConstantDataArrayVal:
  case Value::ConstantDataVectorVal:
  case Value::ConstantTokenNoneVal:
    return ValueKind::Data;
  default:
    return isa<Instruction>(V) ? ValueKind::Instruction : ValueKind::Unknown;
  }
}

LAS_HOT Type *las_type_of(Value *V) { return V->getType(); }

LAS_HOT void las_set_type(Value *V, Type *Ty) { V->mutateType(Ty); }

LAS_HOT Slice<uint8_t> las_name(Value *V) { return bytes(V->getName()); }

LAS_HOT void las_set_name(Value *V, Slice<uint8_t> Name) { V->setName(text(Name)); }

LAS_HOT unsigned las_operand_count(Value *V) {
  auto *Holder = dyn_cast<User>(V);
  return Holder ? Holder->getNumOperands() : 0;
}

LAS_HOT Use *las_slot(Value *V, unsigned Index) {
  return Index < las_operand_count(V) ? &cast<User>(V)->getOperandUse(Index) : nullptr;
}

LAS_HOT Value *las_operand(Value *V, unsigned Index) {
  return Index < las_operand_count(V) ? cast<User>(V)->getOperandUse(Index).get() : nullptr;
}

unsigned las_argument_index(Value *V) { return cast<Argument>(V)->getArgNo(); }

bool las_has_more_uses_than(Value *V, unsigned Count) { return hasNItemsOrMore(V->uses(), Count + 1); }

bool las_is_used_by_metadata(Value *V) { return V->isUsedByMetadata(); }

LAS_HOT void las_set_use(Use *U, Value *V) { U->set(V); }

void las_constant_users(Slice<Value *> Values, Sink<Value *> *Users) {
  // Each step along a long list waits for memory, so it follows several lists in turn.
  constexpr size_t MostLists = 16;
  Value::user_iterator Lists[MostLists];
  ArrayRef<Value *> Waiting = items(Values);
  for (size_t Count = 0; Count > 0 || !Waiting.empty();) {
    for (; Count < MostLists && !Waiting.empty(); Waiting = Waiting.drop_front())
      Lists[Count++] = Waiting.front()->user_begin();
    for (size_t Index = Count; Index-- > 0;)
      if (Lists[Index].atEnd())
        Lists[Index] = Lists[--Count];
      else if (User *U = *Lists[Index]++; isa<Constant>(U) && !isa<GlobalValue>(U))
        push(Users, U);
  }
}

LAS_HOT Type *las_stored_type(Value *V) {
  if (auto *GEP = dyn_cast<GetElementPtrInst>(V))
    return GEP->getSourceElementType();
  if (auto *GEP = dyn_cast<GEPOperator>(V))
    return GEP->getSourceElementType();
  if (auto *Call = dyn_cast<CallBase>(V))
    return Call->getFunctionType();
  if (auto *Alloca = dyn_cast<AllocaInst>(V))
    return Alloca->getAllocatedType();
  if (auto *Global = dyn_cast<GlobalValue>(V))
    return Global->getValueType();
  if (auto *Asm = dyn_cast<InlineAsm>(V))
    return Asm->getFunctionType();
  return nullptr;
}

uint64_t las_variable_alignment(GlobalValue *Global) {
  auto *Variable = cast<GlobalVariable>(Global);
  MaybeAlign Stated = Variable->getAlign();
  return (Stated ? *Stated : Variable->getParent()->getDataLayout().getPreferredAlign(Variable)).value();
}

void las_remove_dead_constants(GlobalValue *Global) { Global->removeDeadConstantUsers(); }

Slice<uint8_t> las_section(GlobalValue *Global) { return bytes(Global->getSection()); }

Slice<uint8_t> las_asm_constraints(Value *Asm) { return bytes(cast<InlineAsm>(Asm)->getConstraintString()); }

Slice<uint8_t> las_asm_text(Value *Asm) { return bytes(cast<InlineAsm>(Asm)->getAsmString()); }

Value *las_block_address(BasicBlock *Block) { return BlockAddress::lookup(Block); }

LAS_HOT Value *las_rebuild_constant(Value *Old, Type *Ty, Type *Stored, Slice<Value *> Parts) {
  ArrayRef<Constant *> Operands(reinterpret_cast<Constant *const *>(Parts.data), Parts.size);
  if (auto *GEP = dyn_cast<GEPOperator>(Old))
    return rebuildGEP(GEP, Stored, Operands);
  if (auto *Expression = dyn_cast<ConstantExpr>(Old))
    return Expression->getWithOperands(Operands, Ty);
  if (isa<DSOLocalEquivalent>(Old))
    return DSOLocalEquivalent::get(cast<GlobalValue>(Operands[0]));
  if (isa<NoCFIValue>(Old))
    return NoCFIValue::get(cast<GlobalValue>(Operands[0]));
  if (auto *Asm = dyn_cast<InlineAsm>(Old))
    return InlineAsm::get(cast<FunctionType>(Stored), Asm->getAsmString(), Asm->getConstraintString(),
                          Asm->hasSideEffects(), Asm->isAlignStack(), Asm->getDialect(), Asm->canThrow());
#if LLVM_VERSION_MAJOR >= 19
  if (isa<ConstantPtrAuth>(Old))
    return ConstantPtrAuth::get(Operands[0], cast<ConstantInt>(Operands[1]), cast<ConstantInt>(Operands[2]), Operands[3]
#if LLVM_VERSION_MAJOR >= 22
                                ,
                                Operands[4]
#endif
    );
#endif
  return las_constant_aggregate(Ty, Parts);
}

Value *las_constant_aggregate(Type *Ty, Slice<Value *> Parts) {
  ArrayRef<Constant *> Operands(reinterpret_cast<Constant *const *>(Parts.data), Parts.size);
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ConstantArray::get(Array, Operands);
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return ConstantStruct::get(Struct, Operands);
  return ConstantVector::get(Operands);
}

Value *las_constant_element(Value *V, unsigned Index) {
  auto *C = dyn_cast<Constant>(V);
  return C ? C->getAggregateElement(Index) : nullptr;
}

LAS_HOT Value *las_constant_pointer_cast(Value *V, Type *Ty) {
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(cast<Constant>(V), Ty);
}

Value *las_constant_cast(Value *V, Type *Ty) {
  return ConstantExpr::getCast(CastInst::getCastOpcode(V, false, Ty, false), cast<Constant>(V), Ty);
}

Value *las_constant_offset(Value *Pointer, Value *Bytes) {
  return ConstantExpr::getGetElementPtr(Type::getInt8Ty(Pointer->getContext()), cast<Constant>(Pointer), Bytes);
}

Value *las_splat_value(Value *V) {
  auto *C = dyn_cast<Constant>(V);
  return C && V->getType()->isVectorTy() ? C->getSplatValue() : nullptr;
}

Value *las_constant_spread(Value *V, Type *Shape) {
  return ConstantVector::getSplat(cast<VectorType>(Shape)->getElementCount(), cast<Constant>(V));
}

Value *las_integer(Type *Ty, uint64_t Low, uint64_t High) {
  const uint64_t Words[] = {Low, High};
  return ConstantInt::get(Ty, APInt(128, Words).sextOrTrunc(Ty->getScalarSizeInBits()));
}

Value *las_high_bits(Type *Ty, unsigned Lowest) {
  return ConstantInt::get(Ty, APInt::getBitsSetFrom(Ty->getScalarSizeInBits(), Lowest));
}

void las_destroy_constant(Value *V) { cast<Constant>(V)->destroyConstant(); }
}
} // namespace las
