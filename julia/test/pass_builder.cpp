// Stands for the C++ behind LLVM.jl's pass builder, which LLVM's C API cannot express.
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>

using namespace llvm;

struct Custom {
  const char *Name;
  bool (*Call)(void *, void *);
  void *Data;
  bool OnFunctions;
};

template <typename Unit> struct CustomPass : PassInfoMixin<CustomPass<Unit>> {
  Custom Pass;
  explicit CustomPass(Custom Pass) : Pass(Pass) {}
  PreservedAnalyses run(Unit &U, AnalysisManager<Unit> &) {
    return Pass.Call(&U, Pass.Data) ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

template <typename Unit> static void teach(PassBuilder &Builder, Custom Pass) {
  Builder.registerPipelineParsingCallback(
      [Pass](StringRef Name, PassManager<Unit> &Passes, ArrayRef<PassBuilder::PipelineElement>) {
        bool Matches = Name.consume_front(Pass.Name);
        if (Matches)
          Passes.addPass(CustomPass<Unit>(Pass));
        return Matches;
      });
}

using Hook = void (*)(void *);

// It runs on `F` if that is not null, and otherwise on `M`.
extern "C" LLVMErrorRef runPipeline(Module *M, Function *F, const char *Pipeline, const Hook *Hooks, size_t NumHooks,
                                    const Custom *Customs, size_t NumCustoms) {
  PassBuilder Builder;
  for (size_t I = 0; I < NumHooks; ++I)
    Hooks[I](&Builder);
  for (size_t I = 0; I < NumCustoms; ++I)
    (Customs[I].OnFunctions ? teach<Function> : teach<Module>)(Builder, Customs[I]);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
  // As in LLVM.jl, an exception that skips this destructor leaves LLVM with a pointer into the stack.
  TimePassesHandler Timers;
  auto Run = [&](auto Passes, auto &Unit, auto &Analyses) {
    Error Problem = Builder.parsePassPipeline(Passes, Pipeline);
    if (!Problem)
      Passes.run(Unit, Analyses);
    return wrap(std::move(Problem));
  };
  return F ? Run(FunctionPassManager(), *F, Functions) : Run(ModulePassManager(), *M, Modules);
}
