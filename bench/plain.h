// The baseline: Julia's spaces removed in place, in the most obvious way. One walk checks whether there is anything to
// do, a second retypes, and a third erases the casts. It refuses nothing, ignores metadata, and supports only what the
// workloads hold.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PassManager.h>

namespace plain {
using namespace llvm;

class Remover {
  DenseMap<Type *, Type *> Types;
  DenseMap<Constant *, Constant *> Constants;

  struct GlobalFields : GlobalValue {
    static constexpr auto ValueTypeField = &GlobalFields::ValueType;
  };

  Type *rebuild(Type *Old) {
    if (auto *Struct = dyn_cast<StructType>(Old); Struct && !Struct->isLiteral())
      return Old;
    SmallVector<Type *, 8> Parts;
    for (Type *Part : Old->subtypes())
      Parts.push_back(map(Part));
    if (auto *Pointer = dyn_cast<PointerType>(Old)) {
      unsigned Space = Pointer->getAddressSpace();
      Space = Space >= 10 && Space <= 13 ? 0 : Space;
      return Parts.empty() ? PointerType::get(Old->getContext(), Space) : PointerType::get(Parts[0], Space);
    }
    if (auto *Signature = dyn_cast<FunctionType>(Old))
      return FunctionType::get(Parts[0], ArrayRef<Type *>(Parts).drop_front(), Signature->isVarArg());
    if (auto *Struct = dyn_cast<StructType>(Old))
      return StructType::get(Old->getContext(), Parts, Struct->isPacked());
    if (auto *Vector = dyn_cast<VectorType>(Old))
      return VectorType::get(Parts[0], Vector->getElementCount());
    return Old->isArrayTy() ? ArrayType::get(Parts[0], Old->getArrayNumElements()) : Old;
  }

  Type *map(Type *Old) {
    if (Type *Known = Types.lookup(Old))
      return Known;
    Type *New = rebuild(Old);
    return Types[Old] = New;
  }

  Constant *rebuild(Constant *Old) {
    Type *Ty = map(Old->getType());
    if (isa<UndefValue>(Old))
      return isa<PoisonValue>(Old) ? PoisonValue::get(Ty) : UndefValue::get(Ty);
    if (!isa<ConstantExpr, ConstantAggregate>(Old))
      return Old->isNullValue() ? Constant::getNullValue(Ty) : Old;
    SmallVector<Constant *, 8> Parts;
    for (Value *Part : Old->operands())
      Parts.push_back(map(cast<Constant>(Part)));
    if (auto *GEP = dyn_cast<GEPOperator>(Old))
      return ConstantExpr::getGetElementPtr(map(GEP->getSourceElementType()), Parts[0],
                                            ArrayRef<Constant *>(Parts).drop_front(), GEP->isInBounds());
    if (isa<AddrSpaceCastOperator, BitCastOperator>(Old) && Ty->isPointerTy())
      return ConstantExpr::getPointerBitCastOrAddrSpaceCast(Parts[0], Ty);
    if (auto *Expression = dyn_cast<ConstantExpr>(Old))
      return Expression->getWithOperands(Parts, Ty);
    if (auto *Struct = dyn_cast<StructType>(Ty))
      return ConstantStruct::get(Struct, Parts);
    return Ty->isArrayTy() ? ConstantArray::get(cast<ArrayType>(Ty), Parts) : ConstantVector::get(Parts);
  }

  Constant *map(Constant *Old) {
    if (isa<GlobalValue, ConstantInt>(Old))
      return Old;
    if (Constant *Known = Constants.lookup(Old))
      return Known;
    Constant *New = rebuild(Old);
    return Constants[Old] = New;
  }

  AttributeList map(AttributeList List, LLVMContext &Context) {
    for (Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::StructRet, Attribute::ByRef})
      if (List.hasAttrSomewhere(Kind))
        for (unsigned Index : List.indexes())
          if (Attribute Old = List.getAttributeAtIndex(Index, Kind); Old.isValid())
            List = List.replaceAttributeTypeAtIndex(Context, Index, Kind, map(Old.getValueAsType()));
    return List;
  }

  void mapOperands(User &Holder) {
    for (Use &Operand : Holder.operands())
      if (auto *Old = dyn_cast<Constant>(Operand))
        if (Constant *New = map(Old); New != Old)
          Operand.set(New);
  }

  void retype(Instruction &I) {
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
      GEP->setResultElementType(map(GEP->getResultElementType()));
      GEP->setSourceElementType(map(GEP->getSourceElementType()));
    } else if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
      Alloca->setAllocatedType(map(Alloca->getAllocatedType()));
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      Call->mutateFunctionType(cast<FunctionType>(map(Call->getFunctionType())));
      Call->setAttributes(map(Call->getAttributes(), I.getContext()));
    }
    I.mutateType(map(I.getType()));
    mapOperands(I);
  }

  static void eraseCasts(Function &F) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
      if (!Cast || Cast->getSrcAddressSpace() != Cast->getDestAddressSpace())
        continue;
      Value *Source = Cast->getOperand(0);
      bool Fits = Source->getType() == Cast->getType();
      Cast->replaceAllUsesWith(Fits ? Source : new BitCastInst(Source, Cast->getType(), "", Cast));
      Cast->eraseFromParent();
    }
  }

public:
  bool hasWork(Module &M) {
    bool Found = false;
    for (Function &F : M) {
      Found |= map(F.getValueType()) != F.getValueType();
      for (Instruction &I : instructions(F)) {
        Found |= map(I.getType()) != I.getType();
        for (Value *Operand : I.operands())
          Found |= isa<Constant>(Operand) && map(Operand->getType()) != Operand->getType();
      }
    }
    return Found;
  }

  void run(Module &M) {
    for (GlobalValue &Global : M.global_values()) {
      Global.mutateType(map(Global.getType()));
      Global.*GlobalFields::ValueTypeField = map(Global.getValueType());
    }
    for (GlobalVariable &Variable : M.globals())
      mapOperands(Variable);
    for (Function &F : M) {
      F.setAttributes(map(F.getAttributes(), F.getContext()));
      if (!F.hasLazyArguments())
        for (Argument &A : F.args())
          A.mutateType(map(A.getType()));
      for (Instruction &I : instructions(F))
        retype(I);
    }
    for (Function &F : make_early_inc_range(M)) {
      eraseCasts(F);
      if (auto Renamed = Intrinsic::remangleIntrinsicFunction(&F)) {
        F.replaceAllUsesWith(*Renamed);
        F.eraseFromParent();
      }
    }
  }
};

struct Pass : PassInfoMixin<Pass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Remover Work;
    if (!Work.hasWork(M))
      return PreservedAnalyses::all();
    Work.run(M);
    return PreservedAnalyses::none();
  }
};

} // namespace plain
