/* The legacy pass manager, under our names and under Julia's. */
#include "support.h"

static void presets(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule);
  LLVMPassManagerRef PM = LLVMCreatePassManager();
  LLVMExtraAddPropagateJuliaAddrspaces(PM);
  LLVMExtraAddRemoveJuliaAddrspacesPass(PM);
  LLVMExtraAddRemoveNIPass(PM);
  CHECK_OK(LLVMAddrspacesAddLegacyPass(PM, "remap-addrspaces<3=4>"));
  CHECK_FAILS(LLVMAddrspacesAddLegacyPass(PM, "remap-addrspaces<3>"), "'3'");
  CHECK_FAILS(LLVMAddrspacesAddLegacyPass(NULL, "remove-ni"), "is null");

  CHECK(LLVMRunPassManager(PM, M));
  CHECK(!holds(M, "addrspace(1") && !holds(M, "ni:") && holds(M, "addrspace(4)"));
  CHECK(!LLVMRunPassManager(PM, M));
  LLVMDisposePassManager(PM);
}

static void aCustomMapLivesAsLongAsItsPass(LLVMContextRef Context) {
  LLVMModuleRef M = parse(Context, JuliaModule);
  LLVMPassManagerRef PM = LLVMCreatePassManager();
  MapData Map = {5, 0}, Rejected = {0, 0};
  int Refusals = 0;
  LLVMContextSetDiagnosticHandler(Context, countRefusals, &Refusals);
  CHECK_OK(LLVMAddrspacesAddLegacyRemapPass(PM, mapToTarget, &Map, disposeMap, 0));
  CHECK_FAILS(LLVMAddrspacesAddLegacyRemapPass(NULL, mapToTarget, &Rejected, disposeMap, 0), "is null");

  CHECK(!LLVMRunPassManager(PM, M) && Refusals == 1 && holds(M, "addrspace(10)"));
  Map.Target = 6;
  CHECK(LLVMRunPassManager(PM, M) && Refusals == 1 && holds(M, "addrspace(6)"));
  LLVMDisposePassManager(PM);
  CHECK(Map.Disposals == 1 && Rejected.Disposals == 1);
}

int main(void) {
  LLVMContextRef Context = LLVMContextCreate();
  presets(Context);
  aCustomMapLivesAsLongAsItsPass(Context);
  LLVMContextDispose(Context);
  return 0;
}
