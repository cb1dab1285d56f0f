// Values, constants, globals and attributes.
#include "shim.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

using namespace las;
using namespace llvm;

// Must match `ValueKind` in value.rs.
enum class ValueKind : uint8_t {
  Argument,
  Block,
  Instruction,
  Function,
  Variable,
  IndirectSymbol,
  BlockAddress,
  SymbolWrapper,
  Expression,
  Aggregate,
  SignedPointer,
  Null,
  Undef,
  Poison,
  Data,
  InlineAsm,
  Metadata,
};

// The value type has no setter, but a derived class may take a pointer to the protected member.
struct GlobalFields : GlobalValue {
  static constexpr auto ValueTypeField = &GlobalFields::ValueType;
};

static Constant *rebuildGEP(GEPOperator *Old, Type *Source, ArrayRef<Constant *> Operands) {
#if LLVM_VERSION_MAJOR >= 19
  return ConstantExpr::getGetElementPtr(Source, Operands[0], Operands.drop_front(), Old->getNoWrapFlags(),
                                        Old->getInRange());
#else
  return ConstantExpr::getGetElementPtr(Source, Operands[0], Operands.drop_front(), Old->isInBounds(),
                                        Old->getInRangeIndex());
#endif
}

extern "C" {

ValueKind las_value_kind(Value *V) {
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
  default:
    return isa<Instruction>(V) ? ValueKind::Instruction : ValueKind::Data;
  }
}

Type *las_type_of(Value *V) { return V->getType(); }

void las_set_type(Value *V, Type *Ty) { V->mutateType(Ty); }

unsigned las_argument_index(Value *V) { return cast<Argument>(V)->getArgNo(); }

bool las_is_used_by_metadata(Value *V) { return V->isUsedByMetadata(); }

void las_set_use(Use *U, Value *V) { U->set(V); }

void las_constant_users(Value *V, Sink<Value *> *Users) {
  for (User *U : V->users())
    if (isa<Constant>(U) && !isa<GlobalValue>(U))
      Users->push(U);
}

Type *las_stored_type(Value *V) {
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

void las_set_stored_type(Value *V, Type *Ty) {
  if (auto *GEP = dyn_cast<GetElementPtrInst>(V))
    GEP->setSourceElementType(Ty);
  else if (auto *Call = dyn_cast<CallBase>(V))
    Call->mutateFunctionType(cast<FunctionType>(Ty));
  else if (auto *Alloca = dyn_cast<AllocaInst>(V))
    Alloca->setAllocatedType(Ty);
  else
    cast<GlobalValue>(V)->*GlobalFields::ValueTypeField = Ty;
}

Type *las_gep_element_type(Value *V) {
  auto *GEP = dyn_cast<GetElementPtrInst>(V);
  return GEP ? GEP->getResultElementType() : nullptr;
}

void las_set_gep_element_type(Value *V, Type *Ty) { cast<GetElementPtrInst>(V)->setResultElementType(Ty); }

// A function keeps placeholders, of a made-up address space, in the operands that it does not have.
void las_global_operands(Value *Global, Sink<Use *> *Uses) {
  auto *F = dyn_cast<Function>(Global);
  for (Use &U : cast<User>(Global)->operands()) {
    unsigned Slot = U.getOperandNo();
    if (!F || (Slot == 0 ? F->hasPersonalityFn() : Slot == 1 ? F->hasPrefixData() : F->hasPrologueData()))
      Uses->push(&U);
  }
}

Value *las_resolver(Value *IFunc) { return cast<GlobalIFunc>(IFunc)->getResolverFunction(); }

Value *las_block_address(BasicBlock *Block) { return BlockAddress::lookup(Block); }

Value *las_rebuild_constant(Value *Old, Type *Ty, Type *Stored, Constant *const *Data, size_t Count) {
  ArrayRef<Constant *> Operands(Data, Count);
  if (auto *GEP = dyn_cast<GEPOperator>(Old))
    return rebuildGEP(GEP, Stored, Operands);
  if (auto *Expression = dyn_cast<ConstantExpr>(Old))
    return Expression->getWithOperands(Operands, Ty);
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
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ConstantArray::get(Array, Operands);
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return ConstantStruct::get(Struct, Operands);
  return ConstantVector::get(Operands);
}

Value *las_constant_pointer_cast(Value *V, Type *Ty) {
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(cast<Constant>(V), Ty);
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

void las_destroy_constant(Value *V) { cast<Constant>(V)->destroyConstant(); }

void las_materialize(Module *M, Sink<char> *Problem) {
  if (Error E = M->materializeAll())
    Problem->append(toString(std::move(E)));
}

// One numbering of the unnamed values serves all of `Values`, which are written one to a line.
void las_print_operands(Module *M, Value *const *Values, size_t Count, Sink<char> *Out) {
  ModuleSlotTracker Slots(M, /*ShouldInitializeAllMetadata=*/false);
  std::string Text;
  raw_string_ostream Stream(Text);
  for (Value *V : ArrayRef<Value *>(Values, Count)) {
    if (auto *I = dyn_cast<Instruction>(V))
      Slots.incorporateFunction(*I->getFunction());
    else if (auto *A = dyn_cast<Argument>(V))
      Slots.incorporateFunction(*A->getParent());
    V->printAsOperand(Stream, /*PrintType=*/false, Slots);
    Stream << '\n';
  }
  Out->append(Stream.str());
}
}
