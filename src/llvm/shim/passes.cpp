// Puts passes that are written in Rust into LLVM's pass managers.
#include "shim.h"

// It says which analyses survive, for its own passes and for these.
#include "../../../include/llvm_addrspaces.hpp"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Pass.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>

// The library must load into any supported LLVM, if only to say that it is the wrong one. Calls bind late, but data and
// virtual functions do not, so it may need none that another version lacks.
#if LLVM_VERSION_MAJOR == 18 && defined(__ELF__)
#pragma weak UseNewDbgInfoFormat
#endif

using namespace las;
using namespace llvm;

namespace {

template <typename Raw> std::shared_ptr<Raw> own(const Raw &Borrowed) {
  return std::shared_ptr<Raw>(new Raw(Borrowed), [](Raw *Owned) {
    Owned->drop(Owned->state);
    delete Owned;
  });
}

// The diagnostic is raised after Rust has returned, because its handler may throw.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool runPass(const RawPass &Pass, void *Unit, LLVMContext &Context) {
  std::string Problem;
  bool Changed = Pass.run(Pass.state, Unit, &Problem);
  if (!Problem.empty())
    Context.emitError(Problem);
  return Changed;
}

// The only functions that a pass which keeps all blocks may erase are intrinsics.
void forgetIntrinsics(Function &, FunctionAnalysisManager &) {}
void forgetIntrinsics(Module &M, ModuleAnalysisManager &Analyses) {
  if (FunctionAnalysisManager *Functions = llvm_addrspaces::detail::functionAnalyses(M, Analyses))
    for (Function &F : M)
      if (F.isIntrinsic())
        Functions->clear(F, F.getName());
}

template <typename Unit> struct AddrspacesPass : PassInfoMixin<AddrspacesPass<Unit>> {
  std::shared_ptr<RawPass> Pass;

  explicit AddrspacesPass(const RawPass &Pass) : Pass(own(Pass)) {}
  static StringRef name() { return "llvm-addrspaces"; }
  static bool isRequired() { return true; }

  PreservedAnalyses run(Unit &U, AnalysisManager<Unit> &Analyses) {
    if (Pass->keeps_blocks)
      forgetIntrinsics(U, Analyses);
    if (!runPass(*Pass, &U, U.getContext()))
      return PreservedAnalyses::all();
    return llvm_addrspaces::detail::survivors(U, Analyses, Pass->keeps_blocks);
  }
  void printPipeline(raw_ostream &Out, function_ref<StringRef(StringRef)>) { Out << text(Pass->text); }
};

template <typename Base> struct LegacyPass : Base {
  static inline char ID = 0;
  std::shared_ptr<RawPass> Pass;

  explicit LegacyPass(const RawPass &Pass) : Base(ID), Pass(own(Pass)) {}
  StringRef getPassName() const override { return text(Pass->text); }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    // No analysis of a function outlives a module pass here anyway.
    if (Pass->keeps_blocks && Pass->on_functions)
      Usage.setPreservesCFG();
  }
#if LLVM_VERSION_MAJOR < 21
  // LLVM's own does the same, but later versions lack it.
  void *getAdjustedAnalysisPointer(AnalysisID) override { return this; }
#endif
};

struct LegacyModulePass : LegacyPass<ModulePass> {
  using LegacyPass::LegacyPass;
  bool runOnModule(Module &M) override { return runPass(*Pass, &M, M.getContext()); }
};

struct LegacyFunctionPass : LegacyPass<FunctionPass> {
  using LegacyPass::LegacyPass;
  bool runOnFunction(Function &F) override { return runPass(*Pass, &F, F.getContext()); }
};

// Keeps the first error and leaves every other diagnostic to the host's handler.
struct ErrorCatcher : DiagnosticHandler {
  std::unique_ptr<DiagnosticHandler> Host;
  std::string *First = nullptr;

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() != DS_Error)
      return Host && Host->handleDiagnostics(Info);
    if (First->empty()) {
      raw_string_ostream Stream(*First);
      DiagnosticPrinterRawOStream Printer(Stream);
      Info.print(Printer);
    }
    return true;
  }
};

} // namespace

namespace las {
extern "C" {

void las_set_problem(void *Problem, Slice<uint8_t> Text) { *static_cast<std::string *>(Problem) = text(Text); }

void las_add_to_function_manager(void *Manager, const RawPass *Pass) {
  static_cast<FunctionPassManager *>(Manager)->addPass(AddrspacesPass<Function>(*Pass));
}

void las_add_to_module_manager(void *Raw, const RawPass *Pass) {
  auto *Manager = static_cast<ModulePassManager *>(Raw);
  if (Pass->on_functions)
    Manager->addPass(createModuleToFunctionPassAdaptor(AddrspacesPass<Function>(*Pass)));
  else
    Manager->addPass(AddrspacesPass<Module>(*Pass));
}

void las_add_to_legacy_manager(void *Raw, const RawPass *Pass) {
  auto *Manager = static_cast<legacy::PassManagerBase *>(Raw);
  if (Pass->on_functions)
    Manager->add(new LegacyFunctionPass(*Pass));
  else
    Manager->add(new LegacyModulePass(*Pass));
}

void las_register_parser(void *Raw, const RawParser *Borrowed) {
  auto *Builder = static_cast<PassBuilder *>(Raw);
  using Inner = ArrayRef<PassBuilder::PipelineElement>;
  auto Parser = own(*Borrowed);
  Builder->registerPipelineParsingCallback([Parser](StringRef Name, ModulePassManager &Manager, Inner Nested) {
    RawPass Pass;
    bool Ours = Nested.empty() && Parser->parse(Parser->state, bytes(Name), false, &Pass);
    if (Ours)
      las_add_to_module_manager(&Manager, &Pass);
    return Ours;
  });
  Builder->registerPipelineParsingCallback([Parser](StringRef Name, FunctionPassManager &Manager, Inner Nested) {
    RawPass Pass;
    bool Ours = Nested.empty() && Parser->parse(Parser->state, bytes(Name), true, &Pass);
    if (Ours)
      las_add_to_function_manager(&Manager, &Pass);
    return Ours;
  });
}

void las_call_at_end(void *Builder, void (*End)(void *), void *Data) {
  std::shared_ptr<void> Owned(Data, End);
  static_cast<PassBuilder *>(Builder)->registerPipelineParsingCallback(
      [Owned](StringRef, ModulePassManager &, ArrayRef<PassBuilder::PipelineElement>) { return false; });
}

PipelineEnd las_run_pipeline(Module *M, TargetMachine *Target, Slice<uint8_t> Text, const RawParser *Parser,
                             Sink<uint8_t> *Problem) {
  std::string Failure;
  bool Changed = false;
  PassInstrumentationCallbacks Hooks;
  OptNoneInstrumentation OptNone(/*DebugLogging=*/false);
  OptNone.registerCallbacks(Hooks);
  Hooks.registerShouldRunOptionalPassCallback([&](StringRef, Any) { return Failure.empty(); });
  Hooks.registerAfterPassCallback([&](StringRef Name, Any, const PreservedAnalyses &Kept) {
    // Managers and adaptors only repeat what their passes said.
    Changed |= !Kept.areAllPreserved() && !Name.contains("PassManager") && !Name.contains("PassAdaptor");
  });
  Hooks.registerAfterPassInvalidatedCallback([&](StringRef, const PreservedAnalyses &) { Changed = true; });

  PassBuilder Builder(Target, PipelineTuningOptions(), {}, &Hooks);
  las_register_parser(&Builder, Parser);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  ModulePassManager Passes;
  if (Error E = Builder.parsePassPipeline(Passes, text(Text))) {
    append(Problem, bytes(toString(std::move(E))));
    return PipelineEnd::BadText;
  }
  if (!M)
    return PipelineEnd::Unchanged;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);

  LLVMContext &Context = M->getContext();
  auto Owned = std::make_unique<ErrorCatcher>();
  ErrorCatcher &Catcher = *Owned;
  Catcher.First = &Failure;
  Catcher.Host = Context.getDiagnosticHandler();
  Context.setDiagnosticHandler(std::move(Owned));
  Passes.run(*M, Modules);
  auto Host = std::move(Catcher.Host);
  Context.setDiagnosticHandler(std::move(Host));

  append(Problem, bytes(Failure));
  return !Failure.empty() ? PipelineEnd::Failed : Changed ? PipelineEnd::Changed : PipelineEnd::Unchanged;
}
}
} // namespace las
