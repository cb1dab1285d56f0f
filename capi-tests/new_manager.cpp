// The new pass manager, through the C ABI and through the C++ header.
#include "support.h"

#include <llvm/Analysis/GlobalsModRef.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/InitializePasses.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm_addrspaces.hpp>

#include <stdexcept>

using namespace llvm;

namespace {

struct Host {
  LLVMContext Context;
  LLVMModuleRef M = parse(wrap(&Context), JuliaModule);
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  ModulePassManager Passes;
  int Refusals = 0;

  Host() {
    LLVMContextSetDiagnosticHandler(wrap(&Context), countRefusals, &Refusals);
    Builder.registerModuleAnalyses(Modules);
    Builder.registerFunctionAnalyses(Functions);
    Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
  }

  bool add(StringRef Pipeline) { return !errorToBool(Builder.parsePassPipeline(Passes, Pipeline)); }
  bool changes() { return !Passes.run(*unwrap(M), Modules).areAllPreserved(); }
};

void juliasEntryPoints() {
  Host H;
  FunctionPassManager OnFunctions;
  LLVMExtraFPMAddPropagateJuliaAddrspacesPass(&OnFunctions);
  CHECK_OK(LLVMAddrspacesAddFunctionPass(&OnFunctions, "propagate-julia-addrspaces<spaces=3>"));
  CHECK_FAILS(LLVMAddrspacesAddFunctionPass(&OnFunctions, "remove-ni"), "not a function pass");
  H.Passes.addPass(createModuleToFunctionPassAdaptor(std::move(OnFunctions)));
  CHECK(!H.changes());
  LLVMExtraMPMAddRemoveJuliaAddrspacesPass(&H.Passes);
  LLVMExtraMPMAddRemoveNIPass(&H.Passes);
  CHECK(H.changes() && !holds(H.M, "addrspace(1") && !holds(H.M, "ni:") && holds(H.M, "addrspace(3)"));
  CHECK(!H.changes());
  LLVMExtraMPMAddRemoveAddrspacesPass(&H.Passes);
  CHECK_OK(LLVMAddrspacesAddModulePass(&H.Passes, "move-globals<to=2;name=box>"));
  CHECK(H.changes() && !holds(H.M, "addrspace(3)") && holds(H.M, "@box = addrspace(2)"));
}

void names() {
  Host H;
  LLVMAddrspacesRegisterPasses(&H.Builder);
  CHECK(!H.add("RemoveJuliaAddrspaces") && H.add("remap-addrspaces<10=5>"));
  CHECK(!H.changes() && H.Refusals == 1);
  LLVMAddrspacesRegisterPassesWithJuliaNames(&H.Builder);
  CHECK(H.add("RemoveJuliaAddrspaces") && H.changes() && !holds(H.M, "addrspace(1"));
}

void handlers() {
  Host H;
  std::string Messages;
  auto Keep = [](const char *Message, void *Data) { *static_cast<std::string *>(Data) += Message; };
  CHECK_FAILS(LLVMAddrspacesRegisterPassesWithHandler(&H.Builder, 0, nullptr, &Messages), "Handler is null");
  CHECK_OK(LLVMAddrspacesRegisterPassesWithHandler(&H.Builder, 0, Keep, &Messages));
  CHECK(!H.add("RemoveJuliaAddrspaces") && H.add("remap-addrspaces<10=5>"));
  CHECK(!H.changes() && H.Refusals == 0 && StringRef(Messages).contains("cannot map address space 10 to 5"));
  CHECK_OK(LLVMAddrspacesRegisterPassesWithHandler(&H.Builder, 1, Keep, &Messages));
  CHECK(H.add("RemoveJuliaAddrspaces") && H.changes() && !holds(H.M, "addrspace(1"));
}

void customMaps() {
  MapData Named{20, 0}, Added{6, 0}, Ended{0, 0};
  {
    Host H;
    CHECK_OK(LLVMAddrspacesRegisterRemapPass(&H.Builder, "mine", mapToTarget, &Named, disposeMap, 0));
    CHECK(H.add("mine,mine") && H.changes() && holds(H.M, "addrspace(20)"));
    CHECK_OK(LLVMAddrspacesAddModuleRemapPass(&H.Passes, mapToTarget, &Added, disposeMap, 0));
    CHECK(H.changes() && holds(H.M, "addrspace(6)"));
    CHECK_FAILS(LLVMAddrspacesCallAtBuilderEnd(&H.Builder, nullptr, &Ended), "null");
    CHECK_OK(LLVMAddrspacesCallAtBuilderEnd(&H.Builder, disposeMap, &Ended));
    CHECK(Ended.Disposals == 0);
  }
  CHECK(Named.Disposals == 1 && Added.Disposals == 1 && Ended.Disposals == 1);
}

void lambdas() {
  using namespace llvm_addrspaces;
  Host H;
  unsigned Target = 5;
  H.Passes.addPass(RemoveAddrspacesPass([&](unsigned Space) { return Space == 3 ? 3 : Space == 0 ? 0 : Target; }));
  CHECK(!H.changes() && H.Refusals == 1);
  Target = 12;
  CHECK(H.changes() && holds(H.M, "@unbox(ptr addrspace(12)"));
  H.Passes.addPass(RemoveJuliaAddrspacesPass());
  CHECK(H.changes() && holds(H.M, "@unbox(ptr %object") && holds(H.M, "addrspace(3)"));

  bool Caught = false;
  try {
    consumeError(removeAddrspaces(*unwrap(H.M), [](unsigned Space) {
                   return Space ? throw std::runtime_error("no answer") : 1u;
                 }).takeError());
  } catch (const std::runtime_error &) {
    Caught = true;
  }
  CHECK(Caught && holds(H.M, "@unbox(ptr %object"));
  H.Passes.addPass(RemoveAddrspacesPass());
  CHECK(H.changes() && !holds(H.M, "addrspace("));
}

void everyPass() {
  using namespace llvm_addrspaces;
  Host H;
  Module &M = *unwrap(H.M);
  Function &F = *M.getFunction("unbox");
  {
    BasePointers Bases = cantFail(BasePointers::of(F, {}, LLVMAddrspacesJuliaBases));
    Instruction &Field = *std::next(F.front().begin());
    CHECK(cantFail(Bases.getExistingBase(Field)) == F.getArg(0) && cantFail(Bases.getBase(Field)) == F.getArg(0));
  }
  CHECK(!cantFail(splitDerivedPointers(M, "julia;complete")) && !cantFail(splitDerivedPointers(F)) &&
        errorToBool(splitDerivedPointers(F, "completely").takeError()));
  CHECK(!cantFail(lowerBasePointers(M)) && !cantFail(moveAllocas(M, [](Value &) { return 5u; })));
  CHECK(cantFail(moveParams(M, [](Value &) { return 1u; }, 10)) && holds(H.M, "@unbox(ptr addrspace(1) %object"));
  CHECK(cantFail(propagateAddrspaces(F)) && !cantFail(propagateAddrspaces(M)) &&
        holds(H.M, "load i64, ptr addrspace(1)"));
  CHECK(errorToBool(narrowAddrspaces(M).takeError()) &&
        !cantFail(narrowAddrspaces(M, LLVMAddrspacesNarrowComplete, 11)));

  H.Passes.addPass(CallPass([](Module &Each) { return moveGlobals(Each, [](Value &) { return 4u; }); }));
  cantFail(addPass(H.Passes, "move-globals<from=3;to=2>"));
  CHECK(H.changes() && holds(H.M, "@box = addrspace(4)") && holds(H.M, "@shared = addrspace(2)"));
  FunctionPassManager FPM;
  CHECK(errorToBool(addPass(FPM, "remove-ni")) && errorToBool(verifyPtrsAsInts(M)));
  CHECK(cantFail(removeNI(M)) && cantFail(replacePtrsWithInts(M)) && !errorToBool(verifyPtrsAsInts(M)));
  CHECK(cantFail(runPipeline(M, "remove-addrspaces")) && !holds(H.M, "addrspace("));
  LLVMSetTarget(H.M, "nvptx64");
  CHECK(cantFail(retarget(M, "spir64")) && holds(H.M, "spir_func") && errorToBool(retarget(M, "air64").takeError()));
  CHECK(cantFail(moveFunctions(M, [](Value &) { return 9u; })) && holds(H.M, "addrspace(9)"));
}

// An analysis of the host's which, like GlobalsAA, lasts until a pass abandons it.
template <typename Unit> struct Stubborn : AnalysisInfoMixin<Stubborn<Unit>> {
  static inline AnalysisKey Key;
  struct Result {
    bool invalidate(Unit &, const PreservedAnalyses &Kept, typename AnalysisManager<Unit>::Invalidator &) {
      return !Kept.getChecker<Stubborn>().preservedWhenStateless();
    }
  };
  Result run(Unit &, AnalysisManager<Unit> &) { return {}; }
};

enum class Survivors { None, Blocks, BlocksAndModule };

void checkSurvivors(Survivors Expected, function_ref<void(Host &)> AddPass) {
  Host H;
  Module &M = *unwrap(H.M);
  Function &F = *M.getFunction("unbox");
  H.Modules.registerPass([] { return Stubborn<Module>(); });
  H.Functions.registerPass([] { return Stubborn<Function>(); });
  H.Modules.getResult<GlobalsAA>(M);
  H.Modules.getResult<Stubborn<Module>>(M);
  H.Functions.getResult<DominatorTreeAnalysis>(F);
  H.Functions.getResult<Stubborn<Function>>(F);
  AddPass(H);
  CHECK(H.changes() && !H.Functions.getCachedResult<Stubborn<Function>>(F));
  CHECK(!H.Functions.getCachedResult<DominatorTreeAnalysis>(F) == (Expected == Survivors::None));
  CHECK(!H.Modules.getCachedResult<GlobalsAA>(M) == (Expected != Survivors::BlocksAndModule));
  CHECK(!H.Modules.getCachedResult<Stubborn<Module>>(M) == (Expected != Survivors::BlocksAndModule));
}

void onlyNamedAnalysesSurvive() {
  using namespace llvm_addrspaces;
  MapData Map{6, 0};
  checkSurvivors(Survivors::Blocks, [](Host &H) { H.Passes.addPass(RemoveJuliaAddrspacesPass()); });
  checkSurvivors(Survivors::Blocks, [](Host &H) { cantFail(addPass(H.Passes, "remove-addrspaces")); });
  checkSurvivors(Survivors::Blocks, [&](Host &H) {
    CHECK_OK(LLVMAddrspacesAddModuleRemapPass(&H.Passes, mapToTarget, &Map, nullptr, 0));
  });
  checkSurvivors(Survivors::None, [](Host &H) { H.Passes.addPass(CallPass(removeNI)); });
  checkSurvivors(Survivors::None, [](Host &H) {
    LLVMAddrspacesRegisterPasses(&H.Builder);
    CHECK(H.add("remove-addrspaces<mangled-names>"));
  });
  checkSurvivors(Survivors::BlocksAndModule,
                 [](Host &H) { cantFail(addPass(H.Passes, "propagate-julia-addrspaces<spaces=11>")); });
}

void hostsNeedNotRegisterAnalyses() {
  Host H;
  ModuleAnalysisManager Bare;
  Bare.registerPass([] { return PassInstrumentationAnalysis(); });
  H.Passes.addPass(llvm_addrspaces::RemoveJuliaAddrspacesPass());
  H.Passes.addPass(llvm_addrspaces::CallPass(llvm_addrspaces::removeNI));
  cantFail(llvm_addrspaces::addPass(H.Passes, "remove-addrspaces"));
  H.Passes.run(*unwrap(H.M), Bare);
  CHECK(!holds(H.M, "addrspace(") && !holds(H.M, "ni:"));
}

// Notes whether the legacy manager still has GlobalsAA.
struct LegacyProbe : ModulePass {
  static inline char ID = 0;
  bool &HasGlobalsAA;

  explicit LegacyProbe(bool &HasGlobalsAA) : ModulePass(ID), HasGlobalsAA(HasGlobalsAA) {}
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addUsedIfAvailable<GlobalsAAWrapperPass>().setPreservesAll();
  }
  bool runOnModule(Module &) override {
    HasGlobalsAA = getAnalysisIfAvailable<GlobalsAAWrapperPass>();
    return false;
  }
};

void theLegacyManagerDropsGlobalsAA() {
  initializeGlobalsAAWrapperPassPass(*PassRegistry::getPassRegistry());
  for (const char *Pass : {"remove-addrspaces", "remove-addrspaces<mangled-names>"}) {
    Host H;
    bool Before = false, After = true;
    legacy::PassManager Passes;
    Passes.add(createGlobalsAAWrapperPass());
    Passes.add(new LegacyProbe(Before));
    CHECK_OK(LLVMAddrspacesAddLegacyPass(wrap(&Passes), Pass));
    Passes.add(new LegacyProbe(After));
    CHECK(Passes.run(*unwrap(H.M)) && Before && !After);
  }
}

} // namespace

int main() {
  juliasEntryPoints();
  names();
  handlers();
  customMaps();
  lambdas();
  everyPass();
  onlyNamedAnalysesSurvive();
  hostsNeedNotRegisterAnalyses();
  theLegacyManagerDropsGlobalsAA();
}
