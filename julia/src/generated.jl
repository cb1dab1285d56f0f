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
const LLVMAddrspacesMoveAddressTaken = Cuint(32768)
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
const LLVMAddrspacesKeepSignatures = Cuint(16777216)
const LLVMAddrspacesStaticLocals = Cuint(33554432)

LLVMAddrspacesGetLLVMMajor()::Cuint =
    @ccall $(entry(:LLVMAddrspacesGetLLVMMajor))()::Cuint

LLVMAddrspacesCheckLLVM(ContextCreate::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesCheckLLVM))(ContextCreate::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesCreateBasePointers(M::Any, F::Any, Spaces::Any, Count::Any, Flags::Any, Result::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesCreateBasePointers))(M::Ptr{Cvoid}, F::Ptr{Cvoid}, Spaces::Ptr{Cvoid}, Count::Csize_t, Flags::Cuint, Result::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesCreateBasePointersWithOptions(M::Any, F::Any, Options::Any, Result::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesCreateBasePointersWithOptions))(M::Ptr{Cvoid}, F::Ptr{Cvoid}, Options::Cstring, Result::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesGetBase(Bases::Any, Pointer::Any, Base::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesGetBase))(Bases::Ptr{Cvoid}, Pointer::Ptr{Cvoid}, Base::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesGetExistingBase(Bases::Any, Pointer::Any, Base::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesGetExistingBase))(Bases::Ptr{Cvoid}, Pointer::Ptr{Cvoid}, Base::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesDisposeBasePointers(Bases::Any)::Cvoid =
    @ccall $(entry(:LLVMAddrspacesDisposeBasePointers))(Bases::Ptr{Cvoid})::Cvoid

LLVMAddrspacesLowerBasePointers(M::Any, Spaces::Any, Count::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesLowerBasePointers))(M::Ptr{Cvoid}, Spaces::Ptr{Cvoid}, Count::Csize_t, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesGetErrorKind(Failure::Any)::Cuint =
    @ccall $(entry(:LLVMAddrspacesGetErrorKind))(Failure::Ptr{Cvoid})::Cuint

LLVMAddrspacesReplacePtrsWithInts(M::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesReplacePtrsWithInts))(M::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesVerifyPtrsAsInts(M::Any, Flags::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesVerifyPtrsAsInts))(M::Ptr{Cvoid}, Flags::Cuint)::Ptr{Cvoid}

LLVMExtraAddRemoveJuliaAddrspacesPass(PM::Any)::Cvoid =
    @ccall $(entry(:LLVMExtraAddRemoveJuliaAddrspacesPass))(PM::Ptr{Cvoid})::Cvoid

LLVMExtraAddRemoveNIPass(PM::Any)::Cvoid =
    @ccall $(entry(:LLVMExtraAddRemoveNIPass))(PM::Ptr{Cvoid})::Cvoid

LLVMExtraAddPropagateJuliaAddrspaces(PM::Any)::Cvoid =
    @ccall $(entry(:LLVMExtraAddPropagateJuliaAddrspaces))(PM::Ptr{Cvoid})::Cvoid

LLVMExtraMPMAddRemoveJuliaAddrspacesPass(MPM::Any)::Cvoid =
    @ccall $(entry(:LLVMExtraMPMAddRemoveJuliaAddrspacesPass))(MPM::Ptr{Cvoid})::Cvoid

LLVMExtraMPMAddRemoveAddrspacesPass(MPM::Any)::Cvoid =
    @ccall $(entry(:LLVMExtraMPMAddRemoveAddrspacesPass))(MPM::Ptr{Cvoid})::Cvoid

LLVMExtraMPMAddRemoveNIPass(MPM::Any)::Cvoid =
    @ccall $(entry(:LLVMExtraMPMAddRemoveNIPass))(MPM::Ptr{Cvoid})::Cvoid

LLVMExtraFPMAddPropagateJuliaAddrspacesPass(FPM::Any)::Cvoid =
    @ccall $(entry(:LLVMExtraFPMAddPropagateJuliaAddrspacesPass))(FPM::Ptr{Cvoid})::Cvoid

LLVMAddrspacesRegisterPasses(PassBuilder::Any)::Cvoid =
    @ccall $(entry(:LLVMAddrspacesRegisterPasses))(PassBuilder::Ptr{Cvoid})::Cvoid

LLVMAddrspacesRegisterPassesWithJuliaNames(PassBuilder::Any)::Cvoid =
    @ccall $(entry(:LLVMAddrspacesRegisterPassesWithJuliaNames))(PassBuilder::Ptr{Cvoid})::Cvoid

LLVMAddrspacesAddLegacyPass(PM::Any, Pass::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesAddLegacyPass))(PM::Ptr{Cvoid}, Pass::Cstring)::Ptr{Cvoid}

LLVMAddrspacesAddLegacyFunctionPass(FPM::Any, Pass::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesAddLegacyFunctionPass))(FPM::Ptr{Cvoid}, Pass::Cstring)::Ptr{Cvoid}

LLVMAddrspacesAddModulePass(MPM::Any, Pass::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesAddModulePass))(MPM::Ptr{Cvoid}, Pass::Cstring)::Ptr{Cvoid}

LLVMAddrspacesAddFunctionPass(FPM::Any, Pass::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesAddFunctionPass))(FPM::Ptr{Cvoid}, Pass::Cstring)::Ptr{Cvoid}

LLVMAddrspacesAddLegacyRemapPass(PM::Any, Remap::Any, Data::Any, Dispose::Any, Flags::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesAddLegacyRemapPass))(PM::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Dispose::Ptr{Cvoid}, Flags::Cuint)::Ptr{Cvoid}

LLVMAddrspacesAddLegacyRemapPassWithOptions(PM::Any, Remap::Any, Data::Any, Dispose::Any, Options::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesAddLegacyRemapPassWithOptions))(PM::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Dispose::Ptr{Cvoid}, Options::Cstring)::Ptr{Cvoid}

LLVMAddrspacesAddModuleRemapPass(MPM::Any, Remap::Any, Data::Any, Dispose::Any, Flags::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesAddModuleRemapPass))(MPM::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Dispose::Ptr{Cvoid}, Flags::Cuint)::Ptr{Cvoid}

LLVMAddrspacesRegisterRemapPass(PassBuilder::Any, Name::Any, Remap::Any, Data::Any, Dispose::Any, Flags::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRegisterRemapPass))(PassBuilder::Ptr{Cvoid}, Name::Cstring, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Dispose::Ptr{Cvoid}, Flags::Cuint)::Ptr{Cvoid}

LLVMAddrspacesMoveGlobals(M::Any, From::Any, To::Any, Predicate::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMoveGlobals))(M::Ptr{Cvoid}, From::Cuint, To::Cuint, Predicate::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMoveAllocas(M::Any, From::Any, To::Any, Predicate::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMoveAllocas))(M::Ptr{Cvoid}, From::Cuint, To::Cuint, Predicate::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMoveFunctions(M::Any, From::Any, To::Any, Predicate::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMoveFunctions))(M::Ptr{Cvoid}, From::Cuint, To::Cuint, Predicate::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMoveParams(M::Any, From::Any, To::Any, Predicate::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMoveParams))(M::Ptr{Cvoid}, From::Cuint, To::Cuint, Predicate::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMoveGlobalsTo(M::Any, From::Any, NewSpace::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMoveGlobalsTo))(M::Ptr{Cvoid}, From::Cuint, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMoveAllocasTo(M::Any, From::Any, NewSpace::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMoveAllocasTo))(M::Ptr{Cvoid}, From::Cuint, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMoveParamsTo(M::Any, From::Any, NewSpace::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMoveParamsTo))(M::Ptr{Cvoid}, From::Cuint, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMoveFunctionsTo(M::Any, From::Any, NewSpace::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMoveFunctionsTo))(M::Ptr{Cvoid}, From::Cuint, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesNarrow(M::Any, Generic::Any, CloneLimit::Any, Flags::Any, Report::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesNarrow))(M::Ptr{Cvoid}, Generic::Cuint, CloneLimit::Cuint, Flags::Cuint, Report::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesRunPass(M::Any, Pass::Any, Remap::Any, Predicate::Any, NewSpace::Any, Data::Any, Report::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRunPass))(M::Ptr{Cvoid}, Pass::Cstring, Remap::Ptr{Cvoid}, Predicate::Ptr{Cvoid}, NewSpace::Ptr{Cvoid}, Data::Ptr{Cvoid}, Report::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesRunPipeline(M::Any, Pipeline::Any, TM::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRunPipeline))(M::Ptr{Cvoid}, Pipeline::Cstring, TM::Ptr{Cvoid}, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesRunPipelineWithReport(M::Any, Pipeline::Any, TM::Any, Report::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRunPipelineWithReport))(M::Ptr{Cvoid}, Pipeline::Cstring, TM::Ptr{Cvoid}, Report::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesPropagate(M::Any, First::Any, Last::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesPropagate))(M::Ptr{Cvoid}, First::Cuint, Last::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesPropagateJulia(M::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesPropagateJulia))(M::Ptr{Cvoid}, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesPropagateInFunction(M::Any, F::Any, First::Any, Last::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesPropagateInFunction))(M::Ptr{Cvoid}, F::Ptr{Cvoid}, First::Cuint, Last::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMapJulia(Space::Any, Data::Any)::Cuint =
    @ccall $(entry(:LLVMAddrspacesMapJulia))(Space::Cuint, Data::Ptr{Cvoid})::Cuint

LLVMAddrspacesRemove(M::Any, Remap::Any, Data::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRemove))(M::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesRemoveWithReport(M::Any, Remap::Any, Data::Any, Flags::Any, Report::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRemoveWithReport))(M::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Flags::Cuint, Report::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesRemoveJulia(M::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRemoveJulia))(M::Ptr{Cvoid}, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesRemoveWithTable(M::Any, Table::Any, Count::Any, Flags::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRemoveWithTable))(M::Ptr{Cvoid}, Table::Ptr{Cvoid}, Count::Csize_t, Flags::Cuint, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesRemoveNI(M::Any, Changed::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRemoveNI))(M::Ptr{Cvoid}, Changed::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesMapType(Ty::Any, Remap::Any, Data::Any, Result::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesMapType))(Ty::Ptr{Cvoid}, Remap::Ptr{Cvoid}, Data::Ptr{Cvoid}, Result::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesReportChanged(Report::Any)::Cint =
    @ccall $(entry(:LLVMAddrspacesReportChanged))(Report::Ptr{Cvoid})::Cint

LLVMAddrspacesReportCastsRemoved(Report::Any)::Csize_t =
    @ccall $(entry(:LLVMAddrspacesReportCastsRemoved))(Report::Ptr{Cvoid})::Csize_t

LLVMAddrspacesReportNumMappedSpaces(Report::Any)::Csize_t =
    @ccall $(entry(:LLVMAddrspacesReportNumMappedSpaces))(Report::Ptr{Cvoid})::Csize_t

LLVMAddrspacesReportMappedSpaces(Report::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesReportMappedSpaces))(Report::Ptr{Cvoid})::Ptr{Cvoid}

LLVMAddrspacesReportFunctionsCopied(Report::Any)::Csize_t =
    @ccall $(entry(:LLVMAddrspacesReportFunctionsCopied))(Report::Ptr{Cvoid})::Csize_t

LLVMAddrspacesReportNumGenericPointers(Report::Any)::Csize_t =
    @ccall $(entry(:LLVMAddrspacesReportNumGenericPointers))(Report::Ptr{Cvoid})::Csize_t

LLVMAddrspacesReportGenericPointer(Report::Any, Index::Any)::Cstring =
    @ccall $(entry(:LLVMAddrspacesReportGenericPointer))(Report::Ptr{Cvoid}, Index::Csize_t)::Cstring

LLVMAddrspacesReportNumUnmatchedFilters(Report::Any)::Csize_t =
    @ccall $(entry(:LLVMAddrspacesReportNumUnmatchedFilters))(Report::Ptr{Cvoid})::Csize_t

LLVMAddrspacesReportUnmatchedFilter(Report::Any, Index::Any)::Cstring =
    @ccall $(entry(:LLVMAddrspacesReportUnmatchedFilter))(Report::Ptr{Cvoid}, Index::Csize_t)::Cstring

LLVMAddrspacesDisposeReport(Report::Any)::Cvoid =
    @ccall $(entry(:LLVMAddrspacesDisposeReport))(Report::Ptr{Cvoid})::Cvoid

LLVMAddrspacesRetarget(M::Any, Triple::Any, Layout::Any, Table::Any, Count::Any, Flags::Any, Report::Any)::Ptr{Cvoid} =
    @ccall $(entry(:LLVMAddrspacesRetarget))(M::Ptr{Cvoid}, Triple::Cstring, Layout::Cstring, Table::Ptr{Cvoid}, Count::Csize_t, Flags::Cuint, Report::Ptr{Cvoid})::Ptr{Cvoid}
