// Puts passes that are written in Rust into LLVM's pass managers.
#include "shim.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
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

// Must match `RawPass` in pass_manager.rs.
struct RawPass {
  void *State;
  bool (*Run)(void *State, void *Unit, void *Problem);
  void (*Drop)(void *State);
  Slice Text;
  bool OnFunctions;
};

// Must match `RawParser` in pass_manager.rs.
struct RawParser {
  void *State;
  bool (*Parse)(void *State, const char *Name, size_t Size, bool InFunction, RawPass *Pass);
  void (*Drop)(void *State);
};

template <typename Raw> std::shared_ptr<Raw> own(const Raw &Borrowed) {
  return std::shared_ptr<Raw>(new Raw(Borrowed), [](Raw *Owned) {
    Owned->Drop(Owned->State);
    delete Owned;
  });
}

// The diagnostic is raised after Rust has returned, because its handler may throw.
bool runPass(const RawPass &Pass, void *Unit, LLVMContext &Context) {
  std::string Problem;
  bool Changed = Pass.Run(Pass.State, Unit, &Problem);
  if (!Problem.empty())
    Context.emitError(Problem);
  return Changed;
}

template <typename Unit> struct AddrspacesPass : PassInfoMixin<AddrspacesPass<Unit>> {
  std::shared_ptr<RawPass> Pass;

  explicit AddrspacesPass(const RawPass &Pass) : Pass(own(Pass)) {}
  static StringRef name() { return "llvm-addrspaces"; }
  static bool isRequired() { return true; }

  PreservedAnalyses run(Unit &U, AnalysisManager<Unit> &) {
    return runPass(*Pass, &U, U.getContext()) ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
  void printPipeline(raw_ostream &Out, function_ref<StringRef(StringRef)>) {
    Out.write(static_cast<const char *>(Pass->Text.Data), Pass->Text.Size);
  }
};

template <typename Base> struct LegacyPass : Base {
  static inline char ID = 0;
  std::shared_ptr<RawPass> Pass;

  explicit LegacyPass(const RawPass &Pass) : Base(ID), Pass(own(Pass)) {}
  StringRef getPassName() const override { return {static_cast<const char *>(Pass->Text.Data), Pass->Text.Size}; }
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

extern "C" {

void las_set_problem(std::string *Problem, const char *Text, size_t Size) { Problem->assign(Text, Size); }

void las_add_to_function_manager(FunctionPassManager *Manager, const RawPass *Pass) {
  Manager->addPass(AddrspacesPass<Function>(*Pass));
}

void las_add_to_module_manager(ModulePassManager *Manager, const RawPass *Pass) {
  if (Pass->OnFunctions)
    Manager->addPass(createModuleToFunctionPassAdaptor(AddrspacesPass<Function>(*Pass)));
  else
    Manager->addPass(AddrspacesPass<Module>(*Pass));
}

void las_add_to_legacy_manager(legacy::PassManagerBase *Manager, const RawPass *Pass) {
  if (Pass->OnFunctions)
    Manager->add(new LegacyFunctionPass(*Pass));
  else
    Manager->add(new LegacyModulePass(*Pass));
}

void las_register_parser(PassBuilder *Builder, const RawParser *Borrowed) {
  using Inner = ArrayRef<PassBuilder::PipelineElement>;
  auto Parser = own(*Borrowed);
  Builder->registerPipelineParsingCallback([Parser](StringRef Name, ModulePassManager &Manager, Inner Nested) {
    RawPass Pass;
    bool Ours = Nested.empty() && Parser->Parse(Parser->State, Name.data(), Name.size(), false, &Pass);
    if (Ours)
      las_add_to_module_manager(&Manager, &Pass);
    return Ours;
  });
  Builder->registerPipelineParsingCallback([Parser](StringRef Name, FunctionPassManager &Manager, Inner Nested) {
    RawPass Pass;
    bool Ours = Nested.empty() && Parser->Parse(Parser->State, Name.data(), Name.size(), true, &Pass);
    if (Ours)
      las_add_to_function_manager(&Manager, &Pass);
    return Ours;
  });
}

// Must match `PipelineEnd` in pass_manager.rs.
enum class PipelineEnd : uint8_t { Unchanged, Changed, BadText, Failed };

PipelineEnd las_run_pipeline(Module *M, TargetMachine *Target, const char *Text, size_t Size, const RawParser *Parser,
                             Sink<char> *Problem) {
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
  if (Error E = Builder.parsePassPipeline(Passes, {Text, Size})) {
    Problem->append(toString(std::move(E)));
    return PipelineEnd::BadText;
  }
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

  Problem->append(Failure);
  return !Failure.empty() ? PipelineEnd::Failed : Changed ? PipelineEnd::Changed : PipelineEnd::Unchanged;
}
}
