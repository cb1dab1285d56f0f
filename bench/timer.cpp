// timer PLUGIN FILE SETUP PIPELINE [OUTPUT]
//
// Reads FILE, runs SETUP (which may be empty), times one run of PIPELINE, and verifies the result. Prints the times of
// the run and of the reading in milliseconds, the instruction count, the module's memory and the run's extra peak
// memory in KiB. The pipeline `walk` only reads the type of each instruction and operand.
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Support/SourceMgr.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <malloc.h>

using namespace llvm;

static ExitOnError Check("timer: ");
static volatile unsigned Checksum;

struct ReadOnlyWalk : PassInfoMixin<ReadOnlyWalk> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    unsigned Total = 0;
    for (Function &F : M)
      for (BasicBlock &Block : F)
        for (Instruction &I : Block) {
          Total += I.getType()->getTypeID();
          for (Use &Operand : I.operands())
            Total += Operand->getType()->getTypeID();
        }
    Checksum = Total;
    return PreservedAnalyses::all();
  }
};

static long statusKiB(const std::string &Field) {
  std::ifstream Status("/proc/self/status");
  std::string Word;
  while (Status >> Word && Word != Field) {
  }
  long Size = 0;
  Status >> Size;
  return Size;
}

static double milliseconds(function_ref<void()> Work) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point Start = Clock::now();
  Work();
  return std::chrono::duration<double, std::milli>(Clock::now() - Start).count();
}

static void require(bool Holds, const Twine &Problem) {
  if (!Holds)
    Check(createStringError(inconvertibleErrorCode(), Problem));
}

int main(int Count, char **Arguments) {
  require(Count == 5 || Count == 6, "usage: timer PLUGIN FILE SETUP PIPELINE [OUTPUT]");
  PassBuilder Builder;
  Check(PassPlugin::Load(Arguments[1])).registerPassBuilderCallbacks(Builder);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
  auto Parse = [&](StringRef Text) {
    ModulePassManager Passes;
    if (Text == "walk")
      Passes.addPass(ReadOnlyWalk());
    else if (!Text.empty())
      Check(Builder.parsePassPipeline(Passes, Text));
    return Passes;
  };
  ModulePassManager Setup = Parse(Arguments[3]), Timed = Parse(Arguments[4]);

  long Empty = statusKiB("VmRSS:");
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M;
  double Reading = milliseconds([&] { M = parseIRFile(Arguments[2], Problem, Context); });
  require(M != nullptr, Problem.getMessage());
  Setup.run(*M, Modules);
  unsigned Instructions = M->getInstructionCount();

  // Otherwise the run could hide in the reader's peak, or in memory that the reader freed.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
  long Loaded = statusKiB("VmRSS:");
  double Running = milliseconds([&] { Timed.run(*M, Modules); });
  long Peak = statusKiB("VmHWM:");

  require(!verifyModule(*M, &errs()), "the result is not valid IR");
  if (Count == 6) {
    std::error_code Failure;
    raw_fd_ostream Output(Arguments[5], Failure);
    Check(errorCodeToError(Failure));
    M->print(Output, nullptr);
  }
  std::printf("%f %f %u %ld %ld\n", Running, Reading, Instructions, Loaded - Empty, Peak - Loaded);
  std::fflush(stdout);
  std::_Exit(0); // Freeing a system image takes seconds.
}
