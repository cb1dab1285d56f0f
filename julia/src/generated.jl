# Generated from include/llvm_addrspaces.h by `make header`. Do not edit.

const LLVMAddrspacesThroughCasts = Cuint(32)
const LLVMAddrspacesGlobalBases = Cuint(64)
const LLVMAddrspacesJuliaBases = Cuint(128)
const LLVMAddrspacesNoError = Cuint(0)
const LLVMAddrspacesErrorRefused = Cuint(1)
const LLVMAddrspacesErrorInvalidArgument = Cuint(2)
const LLVMAddrspacesErrorWrongLLVM = Cuint(3)
const LLVMAddrspacesErrorFromLLVM = Cuint(4)
const LLVMAddrspacesErrorInternal = Cuint(5)
const LLVMAddrspacesKeepExternal = Cuint(4)
const LLVMAddrspacesSkipAddressTaken = Cuint(8)
const LLVMAddrspacesRefuseAddressTaken = Cuint(16)
const LLVMAddrspacesMoveDeclarations = Cuint(2048)
const LLVMAddrspacesDefault = Cuint(4294967295)
const LLVMAddrspacesNarrowBuiltins = Cuint(512)
const LLVMAddrspacesNarrowComplete = Cuint(1024)
const LLVMAddrspacesForce = Cuint(1)
const LLVMAddrspacesKeepNullValid = Cuint(2)
const LLVMAddrspacesSkipMetadata = Cuint(256)
const LLVMAddrspacesKeepCode = Cuint(4096)
const LLVMAddrspacesMangledNames = Cuint(8192)
const LLVMAddrspacesMaxThreads = Cuint(65536)
const LLVMAddrspacesKeepNames = Cuint(16384)

@bind LLVMAddrspacesGetLLVMMajor()::Cuint
@bind LLVMAddrspacesCheckLLVM(ContextCreate::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesCreateBasePointers(M::Ptr{Cvoid}, F::Ptr{Cvoid}, Spaces::Ptr{Cvoid}, Count::Csize_t, Flags::Cuint, Result::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesCreateBasePointersWithOptions(M::Ptr{Cvoid}, F::Ptr{Cvoid}, Options::Cstring, Result::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesGetBase(Bases::Ptr{Cvoid}, Pointer::Ptr{Cvoid}, Base::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesGetExistingBase(Bases::Ptr{Cvoid}, Pointer::Ptr{Cvoid}, Base::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesDisposeBasePointers(Bases::Ptr{Cvoid})::Cvoid
@bind LLVMAddrspacesLowerBasePointers(M::Ptr{Cvoid}, Spaces::Ptr{Cvoid}, Count::Csize_t, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesSplitDerivedPointers(M::Ptr{Cvoid}, Options::Cstring, Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesSplitDerivedPointersInFunction(M::Ptr{Cvoid}, F::Ptr{Cvoid}, Options::Cstring, Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesGetErrorKind(Failure::Ptr{Cvoid})::Cuint
@bind LLVMAddrspacesReplacePtrsWithInts(M::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesVerifyPtrsAsInts(M::Ptr{Cvoid}, Flags::Cuint)::Ptr{Cvoid}
@bind LLVMExtraAddRemoveJuliaAddrspacesPass(PM::Ptr{Cvoid})::Cvoid
@bind LLVMExtraAddRemoveNIPass(PM::Ptr{Cvoid})::Cvoid
@bind LLVMExtraAddPropagateJuliaAddrspaces(PM::Ptr{Cvoid})::Cvoid
@bind LLVMExtraMPMAddRemoveJuliaAddrspacesPass(MPM::Ptr{Cvoid})::Cvoid
@bind LLVMExtraMPMAddRemoveAddrspacesPass(MPM::Ptr{Cvoid})::Cvoid
@bind LLVMExtraMPMAddRemoveNIPass(MPM::Ptr{Cvoid})::Cvoid
@bind LLVMExtraFPMAddPropagateJuliaAddrspacesPass(FPM::Ptr{Cvoid})::Cvoid
@bind LLVMAddrspacesRegisterPasses(PassBuilder::Ptr{Cvoid})::Cvoid
@bind LLVMAddrspacesRegisterPassesWithJuliaNames(PassBuilder::Ptr{Cvoid})::Cvoid
@bind LLVMAddrspacesRegisterPassesWithHandler(PassBuilder::Ptr{Cvoid}, JuliaNames::Cint, Handler::Ptr{Cvoid}, Data::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesAddLegacyPass(PM::Ptr{Cvoid}, Pass::Cstring)::Ptr{Cvoid}
@bind LLVMAddrspacesAddLegacyFunctionPass(FPM::Ptr{Cvoid}, Pass::Cstring)::Ptr{Cvoid}
@bind LLVMAddrspacesAddModulePass(MPM::Ptr{Cvoid}, Pass::Cstring)::Ptr{Cvoid}
@bind LLVMAddrspacesAddFunctionPass(FPM::Ptr{Cvoid}, Pass::Cstring)::Ptr{Cvoid}
@bind LLVMAddrspacesAddLegacyRemapPass(PM::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Dispose::Ptr{Cvoid}, Flags::Cuint)::Ptr{Cvoid}
@bind LLVMAddrspacesAddLegacyRemapPassWithOptions(PM::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Dispose::Ptr{Cvoid}, Options::Cstring)::Ptr{Cvoid}
@bind LLVMAddrspacesAddModuleRemapPass(MPM::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Dispose::Ptr{Cvoid}, Flags::Cuint)::Ptr{Cvoid}
@bind LLVMAddrspacesRegisterRemapPass(PassBuilder::Ptr{Cvoid}, Name::Cstring, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Dispose::Ptr{Cvoid}, Flags::Cuint)::Ptr{Cvoid}
@bind LLVMAddrspacesCallAtBuilderEnd(PassBuilder::Ptr{Cvoid}, End::Ptr{Cvoid}, Data::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMoveGlobals(M::Ptr{Cvoid}, From::Cuint, To::Cuint, Predicate::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMoveAllocas(M::Ptr{Cvoid}, From::Cuint, To::Cuint, Predicate::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMoveFunctions(M::Ptr{Cvoid}, From::Cuint, To::Cuint, Predicate::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMoveParams(M::Ptr{Cvoid}, From::Cuint, To::Cuint, Predicate::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMoveGlobalsTo(M::Ptr{Cvoid}, From::Cuint, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMoveAllocasTo(M::Ptr{Cvoid}, From::Cuint, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMoveParamsTo(M::Ptr{Cvoid}, From::Cuint, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMoveFunctionsTo(M::Ptr{Cvoid}, From::Cuint, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesNarrow(M::Ptr{Cvoid}, Generic::Cuint, CloneLimit::Cuint, Flags::Cuint, Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesRunPass(M::Ptr{Cvoid}, Pass::Cstring, Remap::Ptr{Cvoid}, Predicate::Ptr{Cvoid}, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesRunPipeline(M::Ptr{Cvoid}, Pipeline::Cstring, TM::Ptr{Cvoid}, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesRunPipelineWithReport(M::Ptr{Cvoid}, Pipeline::Cstring, TM::Ptr{Cvoid}, Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesPropagate(M::Ptr{Cvoid}, First::Cuint, Last::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesPropagateJulia(M::Ptr{Cvoid}, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesPropagateInFunction(M::Ptr{Cvoid}, F::Ptr{Cvoid}, First::Cuint, Last::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMapJulia(Space::Cuint, Data::Ptr{Cvoid})::Cuint
@bind LLVMAddrspacesRemove(M::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesRemoveWithReport(M::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesRemoveJulia(M::Ptr{Cvoid}, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesRemoveWithTable(M::Ptr{Cvoid}, Table::Ptr{Cvoid}, Count::Csize_t, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesRemoveNI(M::Ptr{Cvoid}, Changed::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesMapType(Ty::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Result::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesReportChanged(Report::Ptr{Cvoid})::Cint
@bind LLVMAddrspacesReportCastsRemoved(Report::Ptr{Cvoid})::Csize_t
@bind LLVMAddrspacesReportNumMappedSpaces(Report::Ptr{Cvoid})::Csize_t
@bind LLVMAddrspacesReportMappedSpaces(Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesReportFunctionsCopied(Report::Ptr{Cvoid})::Csize_t
@bind LLVMAddrspacesReportNumGenericPointers(Report::Ptr{Cvoid})::Csize_t
@bind LLVMAddrspacesReportGenericPointer(Report::Ptr{Cvoid}, Index::Csize_t)::Cstring
@bind LLVMAddrspacesReportNumDerivedMerges(Report::Ptr{Cvoid})::Csize_t
@bind LLVMAddrspacesReportDerivedMerge(Report::Ptr{Cvoid}, Index::Csize_t)::Cstring
@bind LLVMAddrspacesReportNumUnmatchedFilters(Report::Ptr{Cvoid})::Csize_t
@bind LLVMAddrspacesReportUnmatchedFilter(Report::Ptr{Cvoid}, Index::Csize_t)::Cstring
@bind LLVMAddrspacesReportNumBlocks(Report::Ptr{Cvoid})::Csize_t
@bind LLVMAddrspacesReportBlocks(Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesReportBlockRole(Report::Ptr{Cvoid}, Index::Csize_t)::Cstring
@bind LLVMAddrspacesReportNumKernels(Report::Ptr{Cvoid})::Csize_t
@bind LLVMAddrspacesReportKernels(Report::Ptr{Cvoid})::Ptr{Cvoid}
@bind LLVMAddrspacesDisposeReport(Report::Ptr{Cvoid})::Cvoid
@bind LLVMAddrspacesRetarget(M::Ptr{Cvoid}, Triple::Cstring, Layout::Cstring, Table::Ptr{Cvoid}, Count::Csize_t, Flags::Cuint, Report::Ptr{Cvoid})::Ptr{Cvoid}
