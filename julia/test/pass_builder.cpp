// Stands for LLVM.jl's new pass builder, which LLVM's C API cannot express.
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

extern "C" bool runWithCallback(LLVMModuleRef M, void (*Register)(void *), const char *Pipeline) {
  PassBuilder Builder;
  ModuleAnalysisManager Analyses;
  ModulePassManager Passes;
  Register(&Builder);
  Builder.registerModuleAnalyses(Analyses);
  if (errorToBool(Builder.parsePassPipeline(Passes, Pipeline)))
    return false;
  Passes.run(*unwrap(M), Analyses);
  return true;
}
