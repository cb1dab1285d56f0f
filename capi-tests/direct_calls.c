/* Removing address spaces with direct calls. */
#include "support.h"

static void handlesSurvive(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule);
  LLVMValueRef F = LLVMGetNamedFunction(M, "unbox"), Object = LLVMGetParam(F, 0), Box = LLVMGetNamedGlobal(M, "box");
  LLVMBasicBlockRef Entry = LLVMGetEntryBasicBlock(F);
  LLVMValueRef Field = LLVMGetNextInstruction(LLVMGetFirstInstruction(Entry));
  LLVMBool Changed = 0;

  CHECK_OK(LLVMAddrspacesRemoveJulia(M, &Changed));
  CHECK(Changed && !holds(M, "addrspace(1") && holds(M, "addrspace(3)"));
  CHECK(LLVMGetNamedFunction(M, "unbox") == F && LLVMGetNamedGlobal(M, "box") == Box);
  CHECK(LLVMGetFirstInstruction(Entry) == Field && LLVMGetOperand(Field, 0) == Object);
  CHECK(LLVMGetPointerAddressSpace(LLVMTypeOf(Object)) == 0);

  CHECK_OK(LLVMAddrspacesRemove(M, LLVMAddrspacesMapJulia, NULL, 2 * LLVMAddrspacesMaxThreads, &Changed));
  CHECK(!Changed);
  CHECK_OK(LLVMAddrspacesRemoveNI(M, &Changed));
  CHECK(Changed && !holds(M, "ni:"));
}

static void aNeighbourIsUnharmed(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule), Neighbour = LLVMCloneModule(M);
  LLVMTypeRef OldBox = LLVMGlobalGetValueType(LLVMGetNamedGlobal(M, "box")), NewBox = NULL;
  MapData Map = {7, 0};

  CHECK_OK(LLVMAddrspacesMapType(OldBox, mapToTarget, &Map, &NewBox));
  CHECK(LLVMGetPointerAddressSpace(LLVMStructGetTypeAtIndex(NewBox, 0)) == 7);
  CHECK_OK(LLVMAddrspacesRemove(M, mapToTarget, &Map, 0, NULL));
  CHECK(holds(M, "@unbox(ptr addrspace(7) %object)") && LLVMGlobalGetValueType(LLVMGetNamedGlobal(M, "box")) == NewBox);
  CHECK(holds(Neighbour, "type { ptr addrspace(10), i64 }") && holds(Neighbour, "%derived = addrspacecast"));
}

static void aRefusedModulePrintsAsBefore(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule);
  const LLVMAddrspacesMapping Narrowing[] = {{3, 0}, {10, 5}}, Twice[] = {{3, 0}, {3, 1}};
  MapData TooLarge = {1u << 24, 0};
  char *Before = LLVMPrintModuleToString(M);
  LLVMBool Changed = 1;

  CHECK_FAILS(LLVMAddrspacesRemoveWithTable(M, Narrowing, 2, 0, &Changed), "cannot map address space 10 to 5");
  CHECK_FAILS(LLVMAddrspacesRemoveWithTable(M, Twice, 2, 0, NULL), "space 3 is mapped twice");
  CHECK_FAILS(LLVMAddrspacesRemove(M, mapToTarget, &TooLarge, 0, NULL), "'10=16777216'");
  CHECK_FAILS(LLVMAddrspacesRunPipeline(M, "remove-ni,nonsense", NULL, NULL), "nonsense");
  CHECK(!Changed && holds(M, Before));
  LLVMDisposeMessage(Before);

  CHECK_OK(LLVMAddrspacesRemoveWithTable(M, Narrowing, 2, LLVMAddrspacesForce, &Changed));
  CHECK(Changed && holds(M, "@unbox(ptr addrspace(5) %object)") && holds(M, "@shared = global"));
}

static void pipelinesAndFlags(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule);
  LLVMBool Changed = 1;
  CHECK_OK(LLVMAddrspacesRunPipeline(M, "verify,remap-addrspaces<8=9>", NULL, &Changed));
  CHECK(!Changed);
  CHECK_OK(LLVMAddrspacesRunPipeline(M, "instcombine,remap-addrspaces<3=4>", NULL, &Changed));
  CHECK(Changed && holds(M, "addrspace(4)"));
  CHECK_OK(LLVMAddrspacesRemove(M, LLVMAddrspacesMapJulia, NULL, LLVMAddrspacesKeepNullValid, NULL));
  CHECK(holds(M, "null_pointer_is_valid"));
}

static LLVMContextRef anotherContextCreate(void) { return NULL; }

static unsigned kindOf(LLVMErrorRef Error) {
  unsigned Kind = LLVMAddrspacesGetErrorKind(Error);
  if (Error) {
    CHECK(LLVMGetErrorTypeId(Error) == LLVMGetStringErrorTypeId());
    LLVMConsumeError(Error);
  }
  return Kind;
}

static void errorsHaveKinds(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule);
  CHECK(kindOf(LLVMAddrspacesRunPipeline(M, "remap-addrspaces<10=5>", NULL, NULL)) == LLVMAddrspacesErrorRefused);
  CHECK(kindOf(LLVMAddrspacesRunPipeline(M, "nonsense", NULL, NULL)) == LLVMAddrspacesErrorInvalidArgument);
  CHECK(kindOf(LLVMAddrspacesRunPipeline(M, "sample-profile", NULL, NULL)) == LLVMAddrspacesErrorFromLLVM);
  CHECK(kindOf(LLVMAddrspacesCheckLLVM(anotherContextCreate)) == LLVMAddrspacesErrorWrongLLVM);
  CHECK(kindOf(LLVMAddrspacesRemoveNI(M, NULL)) == LLVMAddrspacesNoError);
}

static void passesGiveReports(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule);
  LLVMAddrspacesReportRef Report = NULL;
  CHECK_OK(LLVMAddrspacesRemoveWithReport(M, LLVMAddrspacesMapJulia, NULL, LLVMAddrspacesSkipMetadata, &Report));
  const LLVMAddrspacesMapping *Mapped = LLVMAddrspacesReportMappedSpaces(Report);
  CHECK(LLVMAddrspacesReportChanged(Report) && LLVMAddrspacesReportCastsRemoved(Report) == 1);
  CHECK(LLVMAddrspacesReportNumMappedSpaces(Report) == 2 && Mapped[0].From == 10 && Mapped[1].From == 11);
  LLVMAddrspacesDisposeReport(Report);

  CHECK_OK(LLVMAddrspacesRunPipelineWithReport(M, "verify,remap-addrspaces<3=4>", NULL, &Report));
  CHECK(LLVMAddrspacesReportNumMappedSpaces(Report) == 1 && LLVMAddrspacesReportMappedSpaces(Report)->To == 4);
  LLVMAddrspacesDisposeReport(Report);

  CHECK_OK(LLVMAddrspacesRunPipelineWithReport(M, "move-params<to=1;index=9>", NULL, &Report));
  CHECK(LLVMAddrspacesReportNumUnmatchedFilters(Report) == 1 && !LLVMAddrspacesReportUnmatchedFilter(Report, 1));
  CHECK(strcmp(LLVMAddrspacesReportUnmatchedFilter(Report, 0), "move-params<index=9>") == 0);
  LLVMAddrspacesDisposeReport(Report);

  CHECK_FAILS(LLVMAddrspacesRunPipelineWithReport(M, "remap-addrspaces<4=5>", NULL, &Report), "cannot map");
  CHECK(!Report && !LLVMAddrspacesReportChanged(Report));
  CHECK_OK(LLVMAddrspacesRunPipelineWithReport(M, "verify", NULL, NULL));
  CHECK(holds(M, "ni:"));
}

static void badArgumentsAreErrors(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule);
  LLVMTypeRef Result = NULL;
  CHECK_FAILS(LLVMAddrspacesRemoveJulia(NULL, NULL), "M is null");
  CHECK_FAILS(LLVMAddrspacesRemove(M, NULL, NULL, 0, NULL), "Remap is null");
  CHECK_FAILS(LLVMAddrspacesRemove(M, LLVMAddrspacesMapJulia, NULL, 1u << 31, NULL), "unknown flags");
  CHECK_FAILS(LLVMAddrspacesRemoveWithTable(M, NULL, 1, 0, NULL), "Table is null");
  CHECK_FAILS(LLVMAddrspacesRunPipeline(M, NULL, NULL, NULL), "Pipeline is null");
  CHECK_FAILS(LLVMAddrspacesRunPipeline(M, "\xff", NULL, NULL), "not UTF-8");
  CHECK_FAILS(LLVMAddrspacesMapType(NULL, LLVMAddrspacesMapJulia, NULL, &Result), "Ty is null");
  CHECK_OK(LLVMAddrspacesCheckLLVM(LLVMContextCreate));
  CHECK_FAILS(LLVMAddrspacesCheckLLVM(anotherContextCreate), "a second LLVM");
}

int main(void) {
  void (*const Tests[])(LLVMContextRef) = {handlesSurvive,       aNeighbourIsUnharmed, aRefusedModulePrintsAsBefore,
                                           pipelinesAndFlags,    errorsHaveKinds,      passesGiveReports,
                                           badArgumentsAreErrors};
#ifdef NAMES_ITS_LLVM
  CHECK_OK(LLVMAddrspacesCheckLLVM(LLVMContextCreate));
#endif
  for (size_t I = 0; I != sizeof Tests / sizeof *Tests; ++I) {
    LLVMContextRef Context = LLVMContextCreate();
    Tests[I](Context);
    LLVMContextDispose(Context);
  }
  return 0;
}
