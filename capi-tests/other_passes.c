/* The passes besides removal, with direct calls. */
#include "support.h"

static const char Program[] = "@first = global ptr @taken\n"
                              "@second = global i8 0\n"
                              "define void @taken(ptr %p) {\n"
                              "  %slot = alloca i8\n"
                              "  %derived = addrspacecast ptr %p to ptr addrspace(11)\n"
                              "  store i8 0, ptr addrspace(11) %derived\n"
                              "  ret void\n"
                              "}\n"
                              "define ptr addrspace(2) @pick(ptr addrspace(2) %a, ptr addrspace(2) %b, i1 %c) {\n"
                              "  %inside = getelementptr i8, ptr addrspace(2) %a, i64 8\n"
                              "  %either = select i1 %c, ptr addrspace(2) %inside, ptr addrspace(2) %b\n"
                              "  ret ptr addrspace(2) %either\n"
                              "}\n";

static int isGiven(LLVMValueRef Value, void *Given) { return Value == Given; }
static int givesUpAt(LLVMValueRef Value, void *Given) { return Value == Given ? -1 : 1; }

static unsigned spaceAfter(LLVMValueRef Value, void *Given) { return Value == Given ? 7 : 3; }

static void moves(LLVMModuleRef M) {
  LLVMValueRef Second = LLVMGetNamedGlobal(M, "second");
  LLVMBool Changed = 0;
  CHECK_OK(LLVMAddrspacesPropagate(M, 20, 29, &Changed));
  CHECK(!Changed);
  CHECK_OK(LLVMAddrspacesPropagateJulia(M, &Changed));
  CHECK(Changed && holds(M, "store i8 0, ptr %p"));

  CHECK_FAILS(LLVMAddrspacesMoveGlobals(M, 0, 4, givesUpAt, Second, 0, NULL), "gave up");
  CHECK_OK(LLVMAddrspacesMoveGlobals(M, 0, 3, isGiven, Second, 0, &Changed));
  CHECK(Changed && holds(M, "@first = global") && LLVMGetPointerAddressSpace(LLVMTypeOf(Second)) == 3);
  CHECK_OK(LLVMAddrspacesMoveAllocas(M, 0, 5, NULL, NULL, 0, NULL));
  CHECK(holds(M, "%slot = alloca i8, align 1, addrspace(5)"));

  CHECK_FAILS(LLVMAddrspacesMoveParams(M, 0, 1, NULL, NULL, LLVMAddrspacesRefuseAddressTaken, NULL), "is taken");
  CHECK_OK(LLVMAddrspacesMoveParams(M, 0, 1, NULL, NULL, LLVMAddrspacesSkipAddressTaken, &Changed));
  CHECK(!Changed);
  CHECK_OK(LLVMAddrspacesMoveParams(M, 0, 1, NULL, NULL, 0, NULL));
  CHECK(holds(M, "@taken(ptr addrspace(1) %p)"));

  CHECK_FAILS(LLVMAddrspacesMoveGlobalsTo(M, 3, NULL, NULL, 0, NULL), "NewSpace is null");
  CHECK_OK(LLVMAddrspacesMoveGlobalsTo(M, 3, spaceAfter, NULL, 0, &Changed));
  CHECK(!Changed);
  CHECK_OK(LLVMAddrspacesMoveGlobalsTo(M, 3, spaceAfter, Second, 0, &Changed));
  CHECK(Changed && holds(M, "@second = addrspace(7)"));
  CHECK_OK(LLVMAddrspacesRunPass(M, "move-globals<from=7;to=8;name=s*>", NULL, isGiven, NULL, NULL, NULL));
  CHECK_OK(LLVMAddrspacesRunPass(M, "move-globals<from=7;name=f*>", NULL, NULL, spaceAfter, NULL, NULL));
  CHECK(holds(M, "@second = addrspace(7)"));
  CHECK_OK(LLVMAddrspacesRunPass(M, "move-globals<from=7;to=8;name=s*>", NULL, isGiven, NULL, Second, NULL));
  CHECK(holds(M, "@second = addrspace(8)"));
  CHECK_FAILS(LLVMAddrspacesRunPass(M, "remove-ni", NULL, isGiven, NULL, NULL, NULL), "no such callback");
  CHECK_FAILS(LLVMAddrspacesPropagateInFunction(M, Second, 10, 13, NULL), "no function");
}

static void basePointers(LLVMModuleRef M) {
  const unsigned Collected[] = {2};
  LLVMValueRef F = LLVMGetNamedFunction(M, "pick"), Inside = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(F));
  LLVMValueRef Either = LLVMGetNextInstruction(Inside), Base = NULL, Twin = NULL;
  LLVMAddrspacesBasePointersRef Bases = NULL;
  LLVMBool Changed = 1;

  CHECK_FAILS(LLVMAddrspacesCreateBasePointers(M, Inside, NULL, 0, 0, &Bases), "not a definition");
  CHECK_OK(LLVMAddrspacesCreateBasePointers(M, F, Collected, 1, 0, &Bases));
  CHECK_OK(LLVMAddrspacesGetExistingBase(Bases, Inside, &Base));
  CHECK(Base == LLVMGetParam(F, 0));
  CHECK_OK(LLVMAddrspacesGetExistingBase(Bases, Either, &Base));
  CHECK(!Base && !holds(M, "is_base_value"));
  CHECK_OK(LLVMAddrspacesGetBase(Bases, Either, &Twin));
  CHECK_OK(LLVMAddrspacesGetExistingBase(Bases, Either, &Base));
  CHECK(Base == Twin && LLVMGetOperand(Twin, 1) == LLVMGetParam(F, 0) && holds(M, "%either.base = select"));
  CHECK_FAILS(LLVMAddrspacesGetBase(Bases, LLVMGetParam(F, 2), &Base), "%c in @pick is not a pointer");
  CHECK_FAILS(LLVMAddrspacesGetBase(NULL, Either, &Base), "Bases is null");
  LLVMAddrspacesDisposeBasePointers(Bases);
  LLVMAddrspacesDisposeBasePointers(NULL);
  CHECK_OK(LLVMAddrspacesLowerBasePointers(M, NULL, 0, LLVMAddrspacesJuliaBases, &Changed));
  CHECK(!Changed);
}

static void integers(LLVMModuleRef M) {
  LLVMBool Changed = 0;
  CHECK_OK(LLVMAddrspacesReplacePtrsWithInts(M, LLVMAddrspacesKeepExternal, NULL));
  CHECK_OK(LLVMAddrspacesVerifyPtrsAsInts(M, LLVMAddrspacesKeepExternal));
  CHECK_FAILS(LLVMAddrspacesVerifyPtrsAsInts(M, 0), "the signature of @taken");
  CHECK_OK(LLVMAddrspacesReplacePtrsWithInts(M, 0, &Changed));
  CHECK_OK(LLVMAddrspacesVerifyPtrsAsInts(M, 0));
  CHECK(Changed && holds(M, "define i64 @pick(i64 %a, i64 %b, i1 %c)"));
}

static const char Kernel[] = "target triple = \"spir64\"\n"
                             "define internal void @clear(ptr addrspace(4) %p) {\n"
                             "  store i8 0, ptr addrspace(4) %p\n"
                             "  ret void\n"
                             "}\n"
                             "define spir_kernel void @k(ptr addrspace(1) %g, ptr addrspace(3) %l) {\n"
                             "  %a = addrspacecast ptr addrspace(1) %g to ptr addrspace(4)\n"
                             "  %b = addrspacecast ptr addrspace(3) %l to ptr addrspace(4)\n"
                             "  call void @clear(ptr addrspace(4) %a)\n"
                             "  call void @clear(ptr addrspace(4) %b)\n"
                             "  ret void\n"
                             "}\n";

static void narrowing(LLVMModuleRef M) {
  const unsigned Default = LLVMAddrspacesDefault;
  LLVMAddrspacesReportRef Report = NULL;
  CHECK_FAILS(LLVMAddrspacesNarrow(M, Default, 0, LLVMAddrspacesNarrowComplete, NULL), "%p in @clear gets space 1");
  CHECK_FAILS(LLVMAddrspacesNarrow(M, Default, 0, LLVMAddrspacesForce, NULL), "unknown flags");
  CHECK_OK(LLVMAddrspacesNarrow(M, 4, 0, 0, &Report));
  CHECK(!LLVMAddrspacesReportChanged(Report) && LLVMAddrspacesReportNumGenericPointers(Report) > 0);
  CHECK(strstr(LLVMAddrspacesReportGenericPointer(Report, 0), "@clear") != NULL);
  LLVMAddrspacesDisposeReport(Report);
  CHECK_OK(LLVMAddrspacesNarrow(M, Default, Default, LLVMAddrspacesNarrowBuiltins, &Report));
  CHECK(LLVMAddrspacesReportFunctionsCopied(Report) == 1 && !LLVMAddrspacesReportGenericPointer(Report, 0));
  CHECK(!holds(M, "addrspace(4)"));
  LLVMAddrspacesDisposeReport(Report);
}

static void lowering(LLVMModuleRef M) {
  CHECK_OK(LLVMAddrspacesRunPass(M, "lower-generic-pointers<logical;clone-limit=0>", NULL, NULL, NULL, NULL, NULL));
  CHECK(holds(M, "@clear(i64 %p, ptr addrspace(3) %p.local, ptr addrspace(1) %p.global)") && !holds(M, "addrspace(4)"));
}

static void retargeting(LLVMModuleRef M) {
  const LLVMAddrspacesMapping Table[] = {{3, 1}}, Stack[] = {{0, 5}};
  LLVMAddrspacesReportRef Report = NULL;
  CHECK_FAILS(LLVMAddrspacesRetarget(M, NULL, NULL, NULL, 0, 0, NULL), "Triple is null");
  CHECK_FAILS(LLVMAddrspacesRetarget(M, "air64", "p:x", NULL, 0, 0, NULL), "bad data layout");
  CHECK_OK(LLVMAddrspacesRetarget(M, "air64", "e-i64:64", Table, 1, LLVMAddrspacesKeepNames, &Report));
  CHECK(LLVMAddrspacesReportChanged(Report) && holds(M, "void @k(ptr addrspace(1) %g, ptr addrspace(1) %l)"));
  LLVMAddrspacesDisposeReport(Report);

  const unsigned Flags = LLVMAddrspacesKeepCode | LLVMAddrspacesMangledNames;
  CHECK_FAILS(LLVMAddrspacesRemoveWithTable(M, Stack, 1, Flags, NULL), "retarget");
  CHECK_OK(LLVMAddrspacesRemoveWithTable(M, Stack, 1, Flags | LLVMAddrspacesForce, NULL));
  CHECK(holds(M, "@clear(ptr addrspace(5) %p) {"));
  CHECK_OK(LLVMAddrspacesMoveFunctions(M, 0, 2, isGiven, LLVMGetNamedFunction(M, "clear"), 0, NULL));
  CHECK_OK(LLVMAddrspacesMoveFunctionsTo(M, 2, spaceAfter, NULL, 0, NULL));
  CHECK_OK(LLVMAddrspacesMoveParams(M, 5, 6, NULL, NULL, LLVMAddrspacesMoveDeclarations, NULL));
  CHECK(holds(M, "@clear(ptr addrspace(6) %p) addrspace(3) {"));
}

static const char Variables[] = "target triple = \"spir64\"\n"
                                "@flag = internal addrspace(1) global i8 1\n"
                                "@count = internal addrspace(1) global i32 2\n"
                                "define spir_kernel void @k(i8 %n) {\n"
                                "  store i8 %n, ptr addrspace(1) @flag\n"
                                "  ret void\n"
                                "}\n";

static void packing(LLVMModuleRef M) {
  LLVMAddrspacesReportRef Report = NULL;
  CHECK_FAILS(LLVMAddrspacesRunPass(M, "pack-variables<space=global>", NULL, givesUpAt, NULL,
                                    LLVMGetNamedGlobal(M, "count"), NULL),
              "gave up");
  CHECK_OK(LLVMAddrspacesRunPass(M, "pack-variables<space=global>", NULL, NULL, NULL, NULL, &Report));
  const LLVMAddrspacesBlock *Block = LLVMAddrspacesReportBlocks(Report);
  CHECK(LLVMAddrspacesReportNumBlocks(Report) == 1 && Block->Space == 1 && Block->Size == 5 && Block->Alignment == 4);
  CHECK(Block->NumVariables == 2 && !strcmp(Block->Variables[0].Name, "flag") && Block->Variables[0].Position == 4);
  CHECK(Block->NumKernels == 2 && !strcmp(Block->Kernels[0].Name, "k") && Block->Kernels[0].Position == 1);
  CHECK(!strcmp(Block->Initializer, "__init_variables"));
  CHECK(!strcmp(LLVMAddrspacesReportBlockRole(Report, 0), "global") && !LLVMAddrspacesReportBlockRole(Report, 1));
  const LLVMAddrspacesKernel *Kernel = LLVMAddrspacesReportKernels(Report);
  CHECK(LLVMAddrspacesReportNumKernels(Report) == 2 && !strcmp(Kernel->Name, "k") && Kernel->GroupSize[0] == 0);
  CHECK(Kernel->NumParameters == 2 && Kernel->Parameters[0].Index == 0 && Kernel->Parameters[0].Block == -1);
  CHECK(Kernel->Parameters[1].Block == 0 && Kernel->Parameters[1].OffsetAlignment == 0);
  LLVMAddrspacesDisposeReport(Report);
}

static const char Merges[] = "define ptr addrspace(1) @splits(ptr addrspace(1) %a, i1 %c) {\n"
                             "  %field = getelementptr i8, ptr addrspace(1) %a, i64 8\n"
                             "  %either = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %field\n"
                             "  ret ptr addrspace(1) %either\n"
                             "}\n"
                             "define ptr addrspace(11) @stays(ptr addrspace(11) %a, ptr addrspace(11) %b, i1 %c) {\n"
                             "  %either = select i1 %c, ptr addrspace(11) %a, ptr addrspace(11) %b\n"
                             "  ret ptr addrspace(11) %either\n"
                             "}\n";

static void splitting(LLVMModuleRef M) {
  LLVMValueRef Splits = LLVMGetNamedFunction(M, "splits"), Stays = LLVMGetNamedFunction(M, "stays");
  LLVMAddrspacesReportRef Report = NULL;
  CHECK_FAILS(LLVMAddrspacesSplitDerivedPointers(M, "julia;complete", NULL), "%either in @stays");
  CHECK_FAILS(LLVMAddrspacesSplitDerivedPointersInFunction(M, LLVMGetParam(Stays, 0), "", NULL), "no function");
  CHECK_OK(LLVMAddrspacesSplitDerivedPointersInFunction(M, Stays, "julia;spaces=1-13", &Report));
  CHECK(!LLVMAddrspacesReportChanged(Report) && LLVMAddrspacesReportNumDerivedMerges(Report) == 1);
  CHECK(strstr(LLVMAddrspacesReportDerivedMerge(Report, 0), "no tracked base") != NULL);
  CHECK(!LLVMAddrspacesReportDerivedMerge(Report, 1));
  LLVMAddrspacesDisposeReport(Report);
  CHECK_OK(LLVMAddrspacesSplitDerivedPointersInFunction(M, Splits, "complete", NULL));
  CHECK(holds(M, "%either.offset = select i1 %c, i64 0, i64 8"));
}

int main(void) {
  LLVMContextRef Context = LLVMContextCreate();
  moves(parse(Context, Program));
  basePointers(parse(Context, Program));
  splitting(parse(Context, Merges));
  integers(parse(Context, Program));
  narrowing(parse(Context, Kernel));
  lowering(parse(Context, Kernel));
  retargeting(parse(Context, Kernel));
  packing(parse(Context, Variables));
  LLVMContextDispose(Context);
  return 0;
}
