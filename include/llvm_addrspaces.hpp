// llvm-addrspaces for C++17: a thin layer on llvm_addrspaces.h. MIT OR Apache-2.0.
#ifndef LLVM_ADDRSPACES_HPP
#define LLVM_ADDRSPACES_HPP

#include "llvm_addrspaces.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/IR/PassManager.h>
#include <llvm/Support/Error.h>

#include <exception>
#include <functional>
#include <memory>
#include <string>

namespace llvm {
class TargetMachine;
}

namespace llvm_addrspaces::detail {

/// Gives the name of an analysis, which LLVM has to cut out of a longer text each time.
using AnalysisName = llvm::function_ref<llvm::StringRef()>;

/// Asks a manager for the key and the name of each analysis that it holds for `IR`.
template <typename Unit> struct CachedAnalyses {
  Unit &IR;
  llvm::function_ref<void(llvm::AnalysisKey *, AnalysisName)> Visit;

  template <typename Lists, typename Passes> bool among(Lists &Results, Passes &Registered) {
    auto Found = Results.find(&IR);
    if (Found != Results.end())
      for (auto &Result : Found->second)
        Visit(Result.first, [&] { return Registered.find(Result.first)->second->name(); });
    return true;
  }
};

} // namespace llvm_addrspaces::detail

// Nothing public lists them, and to ask for one that the host has not registered is an error. A member template that is
// specialized for a type of ours may read the private members. These two register nothing.
namespace llvm {
template <>
template <>
inline bool ModuleAnalysisManager::registerPass(llvm_addrspaces::detail::CachedAnalyses<Module> &&Query) {
  return Query.among(AnalysisResultLists, AnalysisPasses);
}
template <>
template <>
inline bool FunctionAnalysisManager::registerPass(llvm_addrspaces::detail::CachedAnalyses<Function> &&Query) {
  return Query.among(AnalysisResultLists, AnalysisPasses);
}
} // namespace llvm

namespace llvm_addrspaces {

/// Gives the new number of an address space.
using RemapFunction = std::function<unsigned(unsigned)>;

/// Gives the new address space of a value, or its old one to leave it.
using NewSpaceFunction = std::function<unsigned(llvm::Value &)>;

namespace detail {

/// Runs `Call(Changed)`. Only the caller can tell the library which LLVM it uses, if that is a static one.
template <typename CallType> llvm::Expected<bool> changes(CallType Call) {
  LLVMBool Changed = 0;
  LLVMErrorRef Problem = LLVMAddrspacesCheckLLVM(LLVMContextCreate);
  if (Problem || (Problem = Call(&Changed)))
    return llvm::Expected<bool>(llvm::unwrap(Problem));
  return Changed != 0;
}

/// Runs `Call(Forward, Data, Changed)`, where `Forward` leads to `Answer`. An exception waits until Rust has returned.
template <typename Argument, typename CallType>
llvm::Expected<bool> changesWith(const std::function<unsigned(Argument)> &Answer, CallType Call) {
  struct State {
    const std::function<unsigned(Argument)> &Answer;
    std::exception_ptr Thrown;
  } Shared{Answer, nullptr};
  unsigned (*Forward)(Argument, void *) = [](Argument Asked, void *Data) noexcept -> unsigned {
    State &S = *static_cast<State *>(Data);
#if defined(__cpp_exceptions)
    try {
      return S.Answer(Asked);
    } catch (...) {
      S.Thrown = std::current_exception();
      return ~0u;
    }
#else
    return S.Answer(Asked);
#endif
  };
  llvm::Expected<bool> Result = changes([&](LLVMBool *Changed) { return Call(Forward, &Shared, Changed); });
  if (Shared.Thrown) {
    llvm::consumeError(Result.takeError());
    std::rethrow_exception(Shared.Thrown);
  }
  return Result;
}

template <typename Mover>
llvm::Expected<bool> moveWith(Mover Move, llvm::Module &M, const NewSpaceFunction &NewSpace, unsigned From,
                              unsigned Flags) {
  return changesWith<LLVMValueRef>([&](LLVMValueRef V) { return NewSpace(*llvm::unwrap(V)); },
                                   [&](auto Forward, void *Data, LLVMBool *Changed) {
                                     return Move(llvm::wrap(&M), From, Forward, Data, Flags, Changed);
                                   });
}

/// Runs `Call(Report)`, and keeps no more of the report than whether the module changed.
template <typename CallType> llvm::Expected<bool> changesReported(CallType Call) {
  return changes([&](LLVMBool *Changed) {
    LLVMAddrspacesReportRef Report = nullptr;
    LLVMErrorRef Problem = Call(&Report);
    *Changed = LLVMAddrspacesReportChanged(Report);
    LLVMAddrspacesDisposeReport(Report);
    return Problem;
  });
}

/// `PreservedAnalyses::none()` spares each analysis that calls itself stateless, though GlobalsAA knows what functions
/// write. So this abandons, one by one, all that are cached but the `Survivors`. They go by name, as no key is in every
/// LLVM. LLVM never drops the few that read only the target or the profile, or that follow edits by themselves.
template <typename Unit>
void abandonAllBut(llvm::ArrayRef<llvm::StringRef> Survivors, Unit &IR, llvm::AnalysisManager<Unit> &Analyses,
                   llvm::PreservedAnalyses &Kept) {
  auto Abandon = [&](llvm::AnalysisKey *Key, AnalysisName Name) {
    // The manager's own instrumentation is always cached, and cannot be abandoned.
    if (Key != llvm::PassInstrumentationAnalysis::ID() && !llvm::is_contained(Survivors, Name()))
      Kept.abandon(Key);
  };
  Analyses.registerPass(CachedAnalyses<Unit>{IR, Abandon});
}

/// Gives null if no function has an analysis.
inline llvm::FunctionAnalysisManager *functionAnalyses(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses) {
  using Proxy = llvm::FunctionAnalysisManagerModuleProxy;
  bool IsCached = false;
  auto Note = [&](llvm::AnalysisKey *Key, AnalysisName) { IsCached |= Key == Proxy::ID(); };
  Analyses.registerPass(CachedAnalyses<llvm::Module>{M, Note});
  return IsCached ? &Analyses.getCachedResult<Proxy>(M)->getManager() : nullptr;
}

inline void keepOnlyBlocks(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses, llvm::PreservedAnalyses &Kept) {
  Kept.preserveSet<llvm::CFGAnalyses>();
  abandonAllBut({"DominatorTreeAnalysis", "PostDominatorTreeAnalysis", "LoopAnalysis"}, F, Analyses, Kept);
}

/// What still holds after a change to a function. It must read and write the same memory as before, as after any
/// function pass, because the analyses of its module are out of reach.
inline llvm::PreservedAnalyses survivors(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses, bool KeepsBlocks) {
  llvm::PreservedAnalyses Kept;
  if (KeepsBlocks)
    keepOnlyBlocks(F, Analyses, Kept);
  else
    abandonAllBut({}, F, Analyses, Kept);
  return Kept;
}

/// What still holds after a change to a module. With `KeepsBlocks`, no function that has analyses may have been erased.
inline llvm::PreservedAnalyses survivors(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses, bool KeepsBlocks) {
  llvm::PreservedAnalyses Kept;
  // These describe the target or a profile, and later passes fail if they are gone.
  abandonAllBut({"RuntimeLibraryAnalysis", "LibcallLoweringModuleAnalysis", "CtxProfAnalysis"}, M, Analyses, Kept);
  if (llvm::FunctionAnalysisManager *Functions = KeepsBlocks ? functionAnalyses(M, Analyses) : nullptr) {
    Kept.preserve<llvm::FunctionAnalysisManagerModuleProxy>();
    for (llvm::Function &F : M)
      keepOnlyBlocks(F, *Functions, Kept);
  }
  return Kept;
}

} // namespace detail

// Each of these does what the C function of its name does, and says whether the module changed.
// If a callable throws, the module stays as it was and the exception reaches the caller.

inline llvm::Expected<bool> removeAddrspaces(llvm::Module &M, const RemapFunction &Remap, unsigned Flags = 0) {
  return detail::changesWith<unsigned>(Remap, [&](auto Forward, void *Data, LLVMBool *Changed) {
    return LLVMAddrspacesRemove(llvm::wrap(&M), Forward, Data, Flags, Changed);
  });
}

/// This is faster than a callable that gives the same.
inline llvm::Expected<bool> removeJuliaAddrspaces(llvm::Module &M, unsigned Flags = 0) {
  const LLVMAddrspacesMapping Table[] = {{10, 0}, {11, 0}, {12, 0}, {13, 0}};
  return detail::changes([&](LLVMBool *Changed) {
    return LLVMAddrspacesRemoveWithTable(llvm::wrap(&M), Table, std::size(Table), Flags, Changed);
  });
}

inline llvm::Expected<bool> removeNI(llvm::Module &M) {
  return detail::changes([&](LLVMBool *Changed) { return LLVMAddrspacesRemoveNI(llvm::wrap(&M), Changed); });
}

inline llvm::Expected<bool> propagateAddrspaces(llvm::Module &M, unsigned First = 10, unsigned Last = 13) {
  return detail::changes(
      [&](LLVMBool *Changed) { return LLVMAddrspacesPropagate(llvm::wrap(&M), First, Last, Changed); });
}

inline llvm::Expected<bool> propagateAddrspaces(llvm::Function &F, unsigned First = 10, unsigned Last = 13) {
  return detail::changes([&](LLVMBool *Changed) {
    return LLVMAddrspacesPropagateInFunction(llvm::wrap(F.getParent()), llvm::wrap(&F), First, Last, Changed);
  });
}

inline llvm::Expected<bool> narrowAddrspaces(llvm::Module &M, unsigned Flags = 0,
                                             unsigned Generic = LLVMAddrspacesDefault,
                                             unsigned CloneLimit = LLVMAddrspacesDefault) {
  return detail::changesReported([&](LLVMAddrspacesReportRef *Report) {
    return LLVMAddrspacesNarrow(llvm::wrap(&M), Generic, CloneLimit, Flags, Report);
  });
}

/// An empty `Layout` stands for the one that LLVM has for `Triple`.
inline llvm::Expected<bool> retarget(llvm::Module &M, const std::string &Triple, unsigned Flags = 0,
                                     llvm::ArrayRef<LLVMAddrspacesMapping> Table = {}, const std::string &Layout = "") {
  return detail::changesReported([&](LLVMAddrspacesReportRef *Report) {
    return LLVMAddrspacesRetarget(llvm::wrap(&M), Triple.c_str(), Layout.empty() ? nullptr : Layout.c_str(),
                                  Table.data(), Table.size(), Flags, Report);
  });
}

inline llvm::Expected<bool> moveGlobals(llvm::Module &M, const NewSpaceFunction &NewSpace, unsigned From = 0) {
  return detail::moveWith(LLVMAddrspacesMoveGlobalsTo, M, NewSpace, From, 0);
}

inline llvm::Expected<bool> moveFunctions(llvm::Module &M, const NewSpaceFunction &NewSpace, unsigned From = 0) {
  return detail::moveWith(LLVMAddrspacesMoveFunctionsTo, M, NewSpace, From, 0);
}

inline llvm::Expected<bool> moveAllocas(llvm::Module &M, const NewSpaceFunction &NewSpace, unsigned From = 0) {
  return detail::moveWith(LLVMAddrspacesMoveAllocasTo, M, NewSpace, From, 0);
}

inline llvm::Expected<bool> moveParams(llvm::Module &M, const NewSpaceFunction &NewSpace, unsigned From = 0,
                                       unsigned Flags = 0) {
  return detail::moveWith(LLVMAddrspacesMoveParamsTo, M, NewSpace, From, Flags);
}

inline llvm::Expected<bool> lowerBasePointers(llvm::Module &M, llvm::ArrayRef<unsigned> Spaces = {},
                                              unsigned Flags = 0) {
  return detail::changes([&](LLVMBool *Changed) {
    return LLVMAddrspacesLowerBasePointers(llvm::wrap(&M), Spaces.data(), Spaces.size(), Flags, Changed);
  });
}

inline llvm::Expected<bool> splitDerivedPointers(llvm::Module &M, const std::string &Options = "") {
  return detail::changesReported([&](LLVMAddrspacesReportRef *Report) {
    return LLVMAddrspacesSplitDerivedPointers(llvm::wrap(&M), Options.c_str(), Report);
  });
}

inline llvm::Expected<bool> splitDerivedPointers(llvm::Function &F, const std::string &Options = "") {
  return detail::changesReported([&](LLVMAddrspacesReportRef *Report) {
    return LLVMAddrspacesSplitDerivedPointersInFunction(llvm::wrap(F.getParent()), llvm::wrap(&F), Options.c_str(),
                                                        Report);
  });
}

inline llvm::Expected<bool> replacePtrsWithInts(llvm::Module &M, unsigned Flags = 0) {
  return detail::changes(
      [&](LLVMBool *Changed) { return LLVMAddrspacesReplacePtrsWithInts(llvm::wrap(&M), Flags, Changed); });
}

inline llvm::Error verifyPtrsAsInts(llvm::Module &M, unsigned Flags = 0) {
  return detail::changes([&](LLVMBool *) { return LLVMAddrspacesVerifyPtrsAsInts(llvm::wrap(&M), Flags); }).takeError();
}

inline llvm::Expected<bool> runPipeline(llvm::Module &M, const std::string &Pipeline,
                                        llvm::TargetMachine *TM = nullptr) {
  return detail::changes([&](LLVMBool *Changed) {
    return LLVMAddrspacesRunPipeline(llvm::wrap(&M), Pipeline.c_str(), reinterpret_cast<LLVMTargetMachineRef>(TM),
                                     Changed);
  });
}

/// Adds any of this library's passes, written as in a pipeline, such as "move-globals<to=4;constants>".
inline llvm::Error addPass(llvm::ModulePassManager &MPM, const std::string &Pass) {
  return detail::changes([&](LLVMBool *) { return LLVMAddrspacesAddModulePass(&MPM, Pass.c_str()); }).takeError();
}

inline llvm::Error addPass(llvm::FunctionPassManager &FPM, const std::string &Pass) {
  return detail::changes([&](LLVMBool *) { return LLVMAddrspacesAddFunctionPass(&FPM, Pass.c_str()); }).takeError();
}

/// The analysis of `LLVMAddrspacesCreateBasePointers`. Destroy it before the function's context.
class BasePointers {
public:
  static llvm::Expected<BasePointers> of(llvm::Function &F, llvm::ArrayRef<unsigned> Spaces = {}, unsigned Flags = 0) {
    LLVMAddrspacesBasePointersRef Made = nullptr;
    if (LLVMErrorRef Problem = LLVMAddrspacesCreateBasePointers(llvm::wrap(F.getParent()), llvm::wrap(&F),
                                                                Spaces.data(), Spaces.size(), Flags, &Made))
      return llvm::Expected<BasePointers>(llvm::unwrap(Problem));
    return BasePointers(Made);
  }

  llvm::Expected<llvm::Value *> getBase(llvm::Value &Pointer) { return ask(LLVMAddrspacesGetBase, Pointer); }
  /// Gives null where `getBase` would insert something.
  llvm::Expected<llvm::Value *> getExistingBase(llvm::Value &Pointer) {
    return ask(LLVMAddrspacesGetExistingBase, Pointer);
  }

private:
  explicit BasePointers(LLVMAddrspacesBasePointersRef Made) : Analysis(Made, LLVMAddrspacesDisposeBasePointers) {}

  llvm::Expected<llvm::Value *> ask(decltype(LLVMAddrspacesGetBase) *Get, llvm::Value &Pointer) {
    LLVMValueRef Base = nullptr;
    if (LLVMErrorRef Problem = Get(Analysis.get(), llvm::wrap(&Pointer), &Base))
      return llvm::Expected<llvm::Value *>(llvm::unwrap(Problem));
    return llvm::unwrap(Base);
  }

  std::unique_ptr<LLVMAddrspacesOpaqueBasePointers, void (*)(LLVMAddrspacesBasePointersRef)> Analysis;
};

/// A required module pass that makes one of the calls above. A refusal is an error diagnostic on the context.
class CallPass : public llvm::PassInfoMixin<CallPass> {
public:
  explicit CallPass(std::function<llvm::Expected<bool>(llvm::Module &)> Call) : Call(std::move(Call)) {}

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses) {
    llvm::Expected<bool> Changed = Call(M);
    if (Changed && !*Changed)
      return llvm::PreservedAnalyses::all();
    if (!Changed)
      M.getContext().emitError(llvm::toString(Changed.takeError()));
    return detail::survivors(M, Analyses, /*KeepsBlocks=*/false);
  }

private:
  std::function<llvm::Expected<bool>(llvm::Module &)> Call;
};

/// A required module pass that owns its map. A refusal is an error diagnostic on the context.
class RemoveAddrspacesPass : public llvm::PassInfoMixin<RemoveAddrspacesPass> {
public:
  /// Sends every space to 0.
  RemoveAddrspacesPass() : RemoveAddrspacesPass([](unsigned) { return 0u; }) {}
  explicit RemoveAddrspacesPass(RemapFunction Remap, unsigned Flags = 0) : Remap(std::move(Remap)), Flags(Flags) {}

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses) {
    size_t Functions = M.size();
    llvm::Expected<bool> Changed = HasJuliasMap ? removeJuliaAddrspaces(M, Flags) : removeAddrspaces(M, Remap, Flags);
    if (!Changed) {
      M.getContext().emitError(llvm::toString(Changed.takeError()));
      return llvm::PreservedAnalyses::all();
    }
    if (!*Changed)
      return llvm::PreservedAnalyses::all();
    // The manager must not keep what it knows of an intrinsic that has merged into another.
    return detail::survivors(M, Analyses, /*KeepsBlocks=*/M.size() == Functions);
  }

protected:
  bool HasJuliasMap = false;

private:
  RemapFunction Remap;
  unsigned Flags;
};

/// Sends Julia's spaces 10 to 13 to 0.
class RemoveJuliaAddrspacesPass : public RemoveAddrspacesPass {
public:
  explicit RemoveJuliaAddrspacesPass(unsigned Flags = 0) : RemoveAddrspacesPass(nullptr, Flags) { HasJuliasMap = true; }
};

} // namespace llvm_addrspaces

#endif
