// timer PLUGIN INPUT SETUP PIPELINE [OUTPUT]
//
// Reads INPUT, runs SETUP (which may be empty), times one run of PIPELINE, and verifies the result unless
// TIMER_SKIPS_VERIFIER is set. Prints the times of the run and of the reading in milliseconds, the instruction count,
// the module's memory and the run's extra peak memory in KiB. If INPUT is a folder, each of its files gets a new
// context, the figures are sums, and memory is not measured. The pipeline `walk` only reads the type of each
// instruction and operand, and `plain` is the baseline. From LLVM 22, TIMER_TRIPLE gives the passes a target machine.
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/SourceMgr.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#else
#include "plain.h"
#include <llvm/Passes/PassPlugin.h>
#endif

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <malloc.h>
#include <optional>
#include <set>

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

static TargetMachine *targetMachine() {
#if LLVM_VERSION_MAJOR >= 22
  // Registering them is the host's work, and no part of a pass.
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  if (const char *Name = std::getenv("TIMER_TRIPLE"); Name && *Name) {
    std::string Problem;
    const Target *Found = TargetRegistry::lookupTarget(Triple(Name), Problem);
    require(Found != nullptr, Problem);
    return Found->createTargetMachine(Triple(Name), "", "", TargetOptions(), std::nullopt);
  }
#endif
  return nullptr;
}

struct Figures {
  double Running = 0, Reading = 0;
  long Instructions = 0, ModuleKiB = 0, ExtraKiB = 0;
};

struct Timer {
  PassBuilder Builder{targetMachine()};
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  ModulePassManager Setup, Timed;
  std::optional<raw_fd_ostream> Output;
  Figures Total;

  Timer(const char *Plugin, StringRef SetupText, StringRef TimedText) {
    Check(PassPlugin::Load(Plugin)).registerPassBuilderCallbacks(Builder);
    Builder.registerLoopAnalyses(Loops);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerCGSCCAnalyses(CallGraph);
    Builder.registerModuleAnalyses(Modules);
    Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
    parse(SetupText, Setup);
    parse(TimedText, Timed);
  }

  void parse(StringRef Text, ModulePassManager &Passes) {
    if (Text == "walk")
      Passes.addPass(ReadOnlyWalk());
#if LLVM_VERSION_MAJOR < 22
    else if (Text == "plain")
      Passes.addPass(plain::Pass());
#endif
    else if (!Text.empty())
      Check(Builder.parsePassPipeline(Passes, Text));
  }

  std::unique_ptr<Module> run(const std::string &File, LLVMContext &Context, bool MeasuresMemory) {
    long Empty = MeasuresMemory ? statusKiB("VmRSS:") : 0, Loaded = 0;
    SMDiagnostic Problem;
    std::unique_ptr<Module> M;
    Total.Reading += milliseconds([&] { M = parseIRFile(File, Problem, Context); });
    require(M != nullptr, Problem.getMessage());
    Setup.run(*M, Modules);
    Total.Instructions += M->getInstructionCount();

    if (MeasuresMemory) {
      // Otherwise the run could hide in the reader's peak, or in memory that the reader freed.
      malloc_trim(0);
      std::ofstream("/proc/self/clear_refs") << 5;
      Loaded = statusKiB("VmRSS:");
    }
    Total.Running += milliseconds([&] { Timed.run(*M, Modules); });
    if (MeasuresMemory) {
      Total.ExtraKiB = statusKiB("VmHWM:") - Loaded;
      Total.ModuleKiB = Loaded - Empty;
    }

    require(std::getenv("TIMER_SKIPS_VERIFIER") || !verifyModule(*M, &errs()), "the result is not valid IR");
    if (Output)
      M->print(*Output, nullptr);
    Modules.clear();
    return M;
  }
};

int main(int Count, char **Arguments) {
  require(Count == 5 || Count == 6, "usage: timer PLUGIN INPUT SETUP PIPELINE [OUTPUT]");
  Timer Run(Arguments[1], Arguments[3], Arguments[4]);
  if (Count == 6) {
    std::error_code Failure;
    Run.Output.emplace(Arguments[5], Failure);
    Check(errorCodeToError(Failure));
  }
  if (std::filesystem::is_directory(Arguments[2])) {
    std::set<std::filesystem::path> Files(std::filesystem::directory_iterator(Arguments[2]), {});
    for (const auto &File : Files) {
      LLVMContext Context;
      Run.run(File, Context, false);
    }
  } else {
    // Freeing a system image takes seconds.
    Run.run(Arguments[2], *new LLVMContext, true).release();
  }
  Run.Output.reset();
  const Figures &Total = Run.Total;
  std::printf("%f %f %ld %ld %ld\n", Total.Running, Total.Reading, Total.Instructions, Total.ModuleKiB, Total.ExtraKiB);
  std::fflush(stdout);
  std::_Exit(0);
}
