// Makes instructions. Unlike the C API's builder it never folds them into constants.
#include "shim.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>

using namespace las;
using namespace llvm;

namespace las {
extern "C" {

void las_insert_before(Instruction *I, Instruction *Before) {
#if LLVM_VERSION_MAJOR >= 20
  I->insertBefore(Before->getIterator());
#else
  I->insertBefore(Before);
#endif
  if (!I->getDebugLoc())
    I->setDebugLoc(Before->getDebugLoc());
}

Instruction *las_new_cast(Value *V, Type *Ty, bool Signed) {
  // `getCastOpcode` does not know that a pointer and a vector of one pointer are alike.
  if (V->getType()->isPtrOrPtrVectorTy() && Ty->isPtrOrPtrVectorTy())
    return CastInst::CreatePointerBitCastOrAddrSpaceCast(V, Ty);
  return CastInst::Create(CastInst::getCastOpcode(V, Signed, Ty, Signed), V, Ty);
}

Instruction *las_new_bitcast(Value *V) { return new BitCastInst(V, V->getType()); }

Instruction *las_new_arithmetic(Arithmetic Operation, Value *Left, Value *Right) {
  constexpr Instruction::BinaryOps Opcodes[] = {Instruction::Add, Instruction::Sub, Instruction::Mul,
                                                Instruction::And, Instruction::Or,  Instruction::LShr};
  return BinaryOperator::Create(Opcodes[static_cast<size_t>(Operation)], Left, Right);
}

Instruction *las_new_select(Value *Condition, Value *First, Value *Second) {
  return SelectInst::Create(Condition, First, Second);
}

Instruction *las_new_freeze(Value *V) { return new FreezeInst(V); }

Instruction *las_new_call(Function *Callee, Slice<Value *> Arguments) {
  return CallInst::Create(Callee, items(Arguments));
}

Instruction *las_new_insertion(Value *Whole, Value *Part, unsigned Index) {
  if (!Whole->getType()->isVectorTy())
    return InsertValueInst::Create(Whole, Part, Index);
  return InsertElementInst::Create(Whole, Part, ConstantInt::get(Type::getInt64Ty(Whole->getContext()), Index));
}

Instruction *las_new_extraction(Value *Whole, unsigned Index) {
  if (!Whole->getType()->isVectorTy())
    return ExtractValueInst::Create(Whole, Index);
  return ExtractElementInst::Create(Whole, ConstantInt::get(Type::getInt64Ty(Whole->getContext()), Index));
}

Instruction *las_new_equality(Value *Left, Value *Right, bool Equal) {
  return new ICmpInst(Equal ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE, Left, Right);
}

Instruction *las_new_broadcast(Value *Vector) {
  unsigned Lanes = cast<VectorType>(Vector->getType())->getElementCount().getKnownMinValue();
  return new ShuffleVectorInst(Vector, SmallVector<int, 16>(Lanes, 0));
}

Instruction *las_new_from_expression(Value *Expression) { return cast<ConstantExpr>(Expression)->getAsInstruction(); }

Instruction *las_new_alloca(Type *Ty, unsigned Space, uint64_t Alignment) {
  return new AllocaInst(Ty, Space, nullptr, Align(Alignment));
}

Instruction *las_new_load(Type *Ty, Value *From, uint64_t Alignment) {
  return new LoadInst(Ty, From, "", /*isVolatile=*/false, Align(Alignment));
}

Instruction *las_new_store(Value *V, Value *To, uint64_t Alignment) {
  return new StoreInst(V, To, /*isVolatile=*/false, Align(Alignment));
}

Instruction *las_new_offset(Type *Element, Value *Pointer, Value *Count) {
  return GetElementPtrInst::CreateInBounds(Element, Pointer, Count);
}

Instruction *las_new_return(LLVMContext *Context, Value *Result) { return ReturnInst::Create(*Context, Result); }

Instruction *las_insert_loop(Instruction *Before, Value *End, Value *Step) {
  BasicBlock *Ahead = Before->getParent();
  BasicBlock *Body = Ahead->splitBasicBlock(Before->getIterator());
  BasicBlock *After = Body->splitBasicBlock(Before->getIterator());
  Body->getTerminator()->eraseFromParent();
  IRBuilder<> Builder(Body);
  PHINode *Counter = Builder.CreatePHI(End->getType(), 2);
  Value *Next = Builder.CreateAdd(Counter, Step);
  Builder.CreateCondBr(Builder.CreateICmpEQ(Next, End), After, Body);
  Counter->addIncoming(Constant::getNullValue(End->getType()), Ahead);
  Counter->addIncoming(Next, Body);
  return Counter;
}

Value *las_read_constant(Module *M, Value *Content, uint64_t Offset, Type *Ty) {
  Constant *Read = ConstantFoldLoadFromConst(cast<Constant>(Content), Ty, APInt(64, Offset), M->getDataLayout());
  return Read && !Read->containsConstantExpression() && !isa<ConstantExpr>(Read) ? Read : nullptr;
}

void las_insert_clearing(Instruction *Before, Value *To, uint64_t Bytes, uint64_t Alignment) {
  IRBuilder<> Builder(Before);
  Builder.CreateMemSet(To, Builder.getInt8(0), Bytes, Align(Alignment));
}

void las_insert_copy(Instruction *Before, Value *To, Value *From, uint64_t Bytes, uint64_t Alignment) {
  IRBuilder<>(Before).CreateMemCpy(To, Align(Alignment), From, Align(Alignment), Bytes);
}
}
} // namespace las
