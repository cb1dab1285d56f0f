/* llvm-addrspaces: changes how LLVM IR represents pointers. For C99 and C++17. MIT OR Apache-2.0.
 *
 * Conventions
 * - A null LLVMErrorRef is success. The caller owns any other, and reads it with LLVMGetErrorMessage.
 * - A call that fails leaves the module as it was, unless its comment says otherwise.
 * - `Changed` may be null, and so may `Data` and `Dispose`. Any other null argument is an error, unless its comment
 *   says otherwise. An argument that is not null must be valid.
 * - `Flags` 0 gives the defaults. A flag that the function does not take is an error.
 * - As with LLVM itself, one thread at a time may use a context. Separate contexts need no locks.
 *
 * Generated from src/capi by `make header`. Do not edit. */

#ifndef LLVM_ADDRSPACES_H
#define LLVM_ADDRSPACES_H

#include <stddef.h>
#include <llvm-c/Core.h>
#include <llvm-c/Error.h>
#include <llvm-c/TargetMachine.h>

/**
 * Flag: look through `addrspacecast`. Otherwise its result is a base, unless it only undoes other casts.
 */
#define LLVMAddrspacesThroughCasts 32

/**
 * Flag: a global is the base of the constants that point into it. Otherwise the base of every constant is null.
 */
#define LLVMAddrspacesGlobalBases 64

/**
 * Flag: spaces 10 to 13 are collected, and every base is a tracked pointer, in space 10, or else null.
 */
#define LLVMAddrspacesJuliaBases 128

/**
 * Kind: the error is null.
 */
#define LLVMAddrspacesNoError 0

/**
 * Kind: the change would miscompile the module or make it invalid. The refusing pass changed nothing.
 */
#define LLVMAddrspacesErrorRefused 1

/**
 * Kind: a pipeline, an option or an argument makes no sense, or a callback gave up.
 */
#define LLVMAddrspacesErrorInvalidArgument 2

/**
 * Kind: the library was built for another LLVM than the caller's.
 */
#define LLVMAddrspacesErrorWrongLLVM 3

/**
 * Kind: LLVM reported an error of its own.
 */
#define LLVMAddrspacesErrorFromLLVM 4

/**
 * Kind: a fault in this library. The module may be damaged.
 */
#define LLVMAddrspacesErrorInternal 5

/**
 * Flag: keep the signatures that other modules may rely on.
 */
#define LLVMAddrspacesKeepExternal 4

/**
 * Flag: leave the parameters of a function whose address is taken.
 */
#define LLVMAddrspacesSkipAddressTaken 8

/**
 * Flag: refuse to move the parameters of a function whose address is taken.
 */
#define LLVMAddrspacesRefuseAddressTaken 16

/**
 * Flag: offer the parameters of declarations too, apart from those of intrinsics.
 */
#define LLVMAddrspacesMoveDeclarations 2048

/**
 * In place of a number, asks for its default.
 */
#define LLVMAddrspacesDefault 4294967295

/**
 * Flag: send calls of OpenCL's builtins to the overload for the real space, and answer `to_global` and its kin.
 */
#define LLVMAddrspacesNarrowBuiltins 512

/**
 * Flag: refuse if a generic pointer would remain.
 */
#define LLVMAddrspacesNarrowComplete 1024

/**
 * Flag: accept a change of pointer size, index width or alignment, one that a statepoint collector would notice, and
 * one of a space that means something to the target, such as a GPU's local memory or an x86 segment.
 */
#define LLVMAddrspacesForce 1

/**
 * Flag: mark each function whose body has a pointer that moves to space 0 as `null_pointer_is_valid`. Without it,
 * only the pointers of spaces in which the target may have an object at address 0 count.
 */
#define LLVMAddrspacesKeepNullValid 2

/**
 * Flag: search debug info and the attachments of instructions only if metadata names a global that changes. A constant
 * such as `ptr addrspace(10) null` inside such a node may then keep its old space. All else comes out the same.
 */
#define LLVMAddrspacesSkipMetadata 256

/**
 * Flag: leave functions where they are when their space is mapped. An address that is used as a value gets a cast.
 */
#define LLVMAddrspacesKeepCode 4096

/**
 * Flag: make the address spaces in the mangled names of functions follow the map. Declarations that come to share a
 * name merge.
 */
#define LLVMAddrspacesMangledNames 8192

/**
 * Flag: `N * LLVMAddrspacesMaxThreads`, with N from 1 to 255, limits the threads that read a large module. The calling
 * thread counts. Without it there is one for each core.
 */
#define LLVMAddrspacesMaxThreads 65536

/**
 * Flag: leave mangled names as they are.
 */
#define LLVMAddrspacesKeepNames 16384

/**
 * The analysis of one function.
 */
typedef struct LLVMAddrspacesOpaqueBasePointers LLVMAddrspacesOpaqueBasePointers;

/**
 * What a pass or a pipeline did.
 */
typedef struct LLVMAddrspacesOpaqueReport LLVMAddrspacesOpaqueReport;

/**
 * The type of `LLVMContextCreate`.
 */
typedef LLVMContextRef (*LLVMAddrspacesContextCreateFn)(void);

/**
 * Owned by the caller, who frees it with `LLVMAddrspacesDisposeBasePointers`.
 */
typedef struct LLVMAddrspacesOpaqueBasePointers *LLVMAddrspacesBasePointersRef;

/**
 * Owned by the caller, who frees it with `LLVMAddrspacesDisposeReport`. A null one reads as an empty report.
 */
typedef struct LLVMAddrspacesOpaqueReport *LLVMAddrspacesReportRef;

/**
 * Takes the reason why a pass has failed, which is valid until it returns. It must not throw or `longjmp`.
 */
typedef void (*LLVMAddrspacesErrorFn)(const char *Message, void *Data);

/**
 * A map: gives the new number of an address space. It is called on the calling thread, before anything changes, once
 * for space 0 and once for each other space in use. It must not throw or `longjmp`. To give up, return a number above
 * 16777215: the call then fails, and the module is untouched.
 */
typedef unsigned int (*LLVMAddrspacesRemapFn)(unsigned int Space, void *Data);

/**
 * Frees the `Data` of a map. It must not throw or `longjmp`.
 */
typedef void (*LLVMAddrspacesDisposeFn)(void *Data);

/**
 * Chooses values: gives a positive number to move `Value`, and 0 to leave it. A negative one makes the call fail, with
 * the module untouched. It runs before anything changes, and must not change the module, throw or `longjmp`.
 */
typedef int (*LLVMAddrspacesPredicateFn)(LLVMValueRef Value, void *Data);

/**
 * Gives the new address space of `Value`, or its old one to leave it. A number above 16777215 makes the call fail, with
 * the module untouched. It runs before anything changes, and must not change the module, throw or `longjmp`.
 */
typedef unsigned int (*LLVMAddrspacesNewSpaceFn)(LLVMValueRef Value, void *Data);

/**
 * One row of a map that is given as a table.
 */
typedef struct LLVMAddrspacesMapping {
  /**
   * The old address space.
   */
  unsigned int From;
  /**
   * The new address space.
   */
  unsigned int To;
} LLVMAddrspacesMapping;

/**
 * A packed variable, or a kernel that needs a block.
 */
typedef struct LLVMAddrspacesBlockEntry {
  /**
   * Its name, without the `@`.
   */
  const char *Name;
  /**
   * A variable's offset in bytes, or the position of a kernel's parameter, which is -1 with a hook.
   */
  int64_t Position;
} LLVMAddrspacesBlockEntry;

/**
 * Memory that the host provides for packed variables: once for each work group if it is local, and otherwise once.
 */
typedef struct LLVMAddrspacesBlock {
  /**
   * The address space that its variables had when they were packed.
   */
  unsigned int Space;
  /**
   * In bytes. Variables of unknown size start here, so add what they need.
   */
  uint64_t Size;
  /**
   * In bytes.
   */
  uint64_t Alignment;
  /**
   * What it holds.
   */
  const struct LLVMAddrspacesBlockEntry *Variables;
  /**
   * The length of `Variables`.
   */
  size_t NumVariables;
  /**
   * The kernels that need it.
   */
  const struct LLVMAddrspacesBlockEntry *Kernels;
  /**
   * The length of `Kernels`.
   */
  size_t NumKernels;
  /**
   * The one among them that must run first, with one work item, to write the initial values. It may be null.
   */
  const char *Initializer;
} LLVMAddrspacesBlock;

/**
 * What a host passes for one parameter of a kernel. Exactly one of `Index` and `Block` is not -1.
 */
typedef struct LLVMAddrspacesParameter {
  /**
   * The position that it had in the input.
   */
  int64_t Index;
  /**
   * The position of its block among those of the report.
   */
  int64_t Block;
  /**
   * If this is not 0, that argument or block is local memory, and the parameter is an `i32` that says at which byte
   * it starts. The host chooses a multiple of this.
   */
  uint64_t OffsetAlignment;
  /**
   * The block from whose end such an offset counts, or -1 for the start of the launch's dynamic local memory.
   */
  int64_t AfterBlock;
} LLVMAddrspacesParameter;

/**
 * A kernel, as it is after a pass or a pipeline.
 */
typedef struct LLVMAddrspacesKernel {
  /**
   * Its name, without the `@`.
   */
  const char *Name;
  /**
   * The size of a work group, or zeros if the kernel requires none.
   */
  unsigned int GroupSize[3];
  /**
   * Each of its parameters, in order.
   */
  const struct LLVMAddrspacesParameter *Parameters;
  /**
   * The length of `Parameters`.
   */
  size_t NumParameters;
} LLVMAddrspacesKernel;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The major version of LLVM that this library was built for.
 */
unsigned int LLVMAddrspacesGetLLVMMajor(void);

/**
 * Fails if the library runs in another major version of LLVM than it was built for, or is linked to another copy of
 * LLVM than the one among the program's global symbols. Every entry point checks that.
 *
 * `ContextCreate` is null, or the address of the caller's own `LLVMContextCreate`. That takes the place of the global
 * symbols, so it also finds a second LLVM in a host that hides its own. After a success, other calls ignore them too.
 */
LLVMErrorRef LLVMAddrspacesCheckLLVM(LLVMAddrspacesContextCreateFn ContextCreate);

/**
 * Analyses the definition `F` of `M`, changes nothing, and writes the analysis to `Result`.
 *
 * `Spaces` lists the `Count` collected address spaces; with none, that is space 1. `Flags` may hold
 * `LLVMAddrspacesThroughCasts`, `LLVMAddrspacesGlobalBases` and `LLVMAddrspacesJuliaBases`. The analysis sees the
 * function as it is now: make another after changing its pointers or blocks. If one of its pointers has been erased,
 * the next query analyses it again.
 */
LLVMErrorRef LLVMAddrspacesCreateBasePointers(LLVMModuleRef M,
                                              LLVMValueRef F,
                                              const unsigned int *Spaces,
                                              size_t Count,
                                              unsigned int Flags,
                                              LLVMAddrspacesBasePointersRef *Result);

/**
 * `LLVMAddrspacesCreateBasePointers` with options as text, such as "spaces=1-3;through-casts".
 */
LLVMErrorRef LLVMAddrspacesCreateBasePointersWithOptions(LLVMModuleRef M,
                                                         LLVMValueRef F,
                                                         const char *Options,
                                                         LLVMAddrspacesBasePointersRef *Result);

/**
 * Writes to `Base` a value that dominates `Pointer` and holds the start of its object, lane by lane for a vector.
 *
 * Where inputs conflict, this inserts twins named `NAME.base` and tagged `!is_base_value`, which later queries share.
 * The base's type differs from that of `Pointer` if a cast lies between them. On an error nothing changes.
 */
LLVMErrorRef LLVMAddrspacesGetBase(LLVMAddrspacesBasePointersRef Bases, LLVMValueRef Pointer, LLVMValueRef *Base);

/**
 * `LLVMAddrspacesGetBase` without inserting: writes a null handle if a twin is needed. For a vector whose lanes all
 * point into one object, the answer may be a single pointer.
 */
LLVMErrorRef LLVMAddrspacesGetExistingBase(LLVMAddrspacesBasePointersRef Bases,
                                           LLVMValueRef Pointer,
                                           LLVMValueRef *Base);

/**
 * Frees an analysis, unless it is null. The twins stay.
 */
void LLVMAddrspacesDisposeBasePointers(LLVMAddrspacesBasePointersRef Bases);

/**
 * Replaces each call of `llvm.experimental.gc.get.pointer.base` or `.offset` with the inferred value. `Spaces`, `Count`
 * and `Flags` are those of `LLVMAddrspacesCreateBasePointers`.
 */
LLVMErrorRef LLVMAddrspacesLowerBasePointers(LLVMModuleRef M,
                                             const unsigned int *Spaces,
                                             size_t Count,
                                             unsigned int Flags,
                                             LLVMBool *Changed);

/**
 * Replaces each phi and select of derived pointers by merges of their bases and offsets.
 *
 * `Options` is text such as "julia;complete". `Report` may be null. It lists the merges that stay.
 */
LLVMErrorRef LLVMAddrspacesSplitDerivedPointers(LLVMModuleRef M, const char *Options, LLVMAddrspacesReportRef *Report);

/**
 * `LLVMAddrspacesSplitDerivedPointers` for the one function `F` of `M`.
 */
LLVMErrorRef LLVMAddrspacesSplitDerivedPointersInFunction(LLVMModuleRef M,
                                                          LLVMValueRef F,
                                                          const char *Options,
                                                          LLVMAddrspacesReportRef *Report);

/**
 * The kind of an error that this library gave, such as `LLVMAddrspacesErrorRefused`. Ask before you read its message,
 * which frees it. Later releases may add kinds.
 */
unsigned int LLVMAddrspacesGetErrorKind(LLVMErrorRef Failure);

/**
 * Turns pointers into integers of their address space's width. `Flags` may be `LLVMAddrspacesKeepExternal`.
 */
LLVMErrorRef LLVMAddrspacesReplacePtrsWithInts(LLVMModuleRef M, unsigned int Flags, LLVMBool *Changed);

/**
 * Fails unless the module has the form that `LLVMAddrspacesReplacePtrsWithInts` gives with these flags.
 */
LLVMErrorRef LLVMAddrspacesVerifyPtrsAsInts(LLVMModuleRef M, unsigned int Flags);

/**
 * Julia's name for adding "remove-julia-addrspaces" to a legacy pass manager.
 * Like the other `LLVMExtra` functions, it writes a problem to standard error and then adds nothing.
 */
void LLVMExtraAddRemoveJuliaAddrspacesPass(LLVMPassManagerRef PM);

/**
 * Julia's name for adding "remove-ni" to a legacy pass manager.
 */
void LLVMExtraAddRemoveNIPass(LLVMPassManagerRef PM);

/**
 * Julia's name for adding "propagate-julia-addrspaces" to a legacy pass manager.
 */
void LLVMExtraAddPropagateJuliaAddrspaces(LLVMPassManagerRef PM);

/**
 * Julia's name for adding "remove-julia-addrspaces" to an `llvm::ModulePassManager *`.
 */
void LLVMExtraMPMAddRemoveJuliaAddrspacesPass(void *MPM);

/**
 * Julia's name for adding "remove-addrspaces" to an `llvm::ModulePassManager *`.
 */
void LLVMExtraMPMAddRemoveAddrspacesPass(void *MPM);

/**
 * Julia's name for adding "remove-ni" to an `llvm::ModulePassManager *`.
 */
void LLVMExtraMPMAddRemoveNIPass(void *MPM);

/**
 * Julia's name for adding "propagate-julia-addrspaces" to an `llvm::FunctionPassManager *`.
 */
void LLVMExtraFPMAddPropagateJuliaAddrspacesPass(void *FPM);

/**
 * Teaches an `llvm::PassBuilder *` the names of this library's passes, such as "remove-julia-addrspaces".
 *
 * A pass that refuses raises an error diagnostic on the context, in every kind of pass manager. This function has no
 * result, so it writes a problem to standard error and registers nothing. A bad option in a pipeline goes there too.
 */
void LLVMAddrspacesRegisterPasses(void *PassBuilder);

/**
 * `LLVMAddrspacesRegisterPasses`, and also Julia's names "RemoveJuliaAddrspaces", "RemoveAddrspaces", "RemoveNI" and
 * "PropagateJuliaAddrspaces". The first to register a name gets it, so call this ahead of Julia's own hook.
 */
void LLVMAddrspacesRegisterPassesWithJuliaNames(void *PassBuilder);

/**
 * `LLVMAddrspacesRegisterPasses`, with Julia's names if `JuliaNames` is set. A pass that fails calls `Handler`, and
 * raises no diagnostic. The pipeline then goes on. `Data` must live as long as any of the passes may run.
 */
LLVMErrorRef LLVMAddrspacesRegisterPassesWithHandler(void *PassBuilder,
                                                     LLVMBool JuliaNames,
                                                     LLVMAddrspacesErrorFn Handler,
                                                     void *Data);

/**
 * Adds one of this library's passes, written as in a pipeline, to a legacy module pass manager.
 */
LLVMErrorRef LLVMAddrspacesAddLegacyPass(LLVMPassManagerRef PM, const char *Pass);

/**
 * Adds one of this library's function passes, written as in a pipeline, to a legacy function pass manager.
 */
LLVMErrorRef LLVMAddrspacesAddLegacyFunctionPass(LLVMPassManagerRef FPM, const char *Pass);

/**
 * Adds one of this library's passes, written as in a pipeline, to an `llvm::ModulePassManager *`.
 */
LLVMErrorRef LLVMAddrspacesAddModulePass(void *MPM, const char *Pass);

/**
 * Adds one of this library's function passes, written as in a pipeline, to an `llvm::FunctionPassManager *`.
 */
LLVMErrorRef LLVMAddrspacesAddFunctionPass(void *FPM, const char *Pass);

/**
 * Adds `LLVMAddrspacesRemove` with a custom map to a legacy module pass manager.
 *
 * `Data` must live until the pass is destroyed with its manager. Then `Dispose`, unless null, is called on it, once.
 * On an error that happens before this function returns.
 */
LLVMErrorRef LLVMAddrspacesAddLegacyRemapPass(LLVMPassManagerRef PM,
                                              LLVMAddrspacesRemapFn Remap,
                                              void *Data,
                                              LLVMAddrspacesDisposeFn Dispose,
                                              unsigned int Flags);

/**
 * `LLVMAddrspacesAddLegacyRemapPass` with options as text, such as "force;threads=1".
 */
LLVMErrorRef LLVMAddrspacesAddLegacyRemapPassWithOptions(LLVMPassManagerRef PM,
                                                         LLVMAddrspacesRemapFn Remap,
                                                         void *Data,
                                                         LLVMAddrspacesDisposeFn Dispose,
                                                         const char *Options);

/**
 * `LLVMAddrspacesAddLegacyRemapPass` for an `llvm::ModulePassManager *`.
 */
LLVMErrorRef LLVMAddrspacesAddModuleRemapPass(void *MPM,
                                              LLVMAddrspacesRemapFn Remap,
                                              void *Data,
                                              LLVMAddrspacesDisposeFn Dispose,
                                              unsigned int Flags);

/**
 * Teaches an `llvm::PassBuilder *` a pass called `Name`, which is `LLVMAddrspacesRemove` with a custom map.
 *
 * `Name` is copied. `Data` must live until the builder and all passes that it made are destroyed.
 * Then `Dispose`, unless null, is called on it, once. On an error that happens before this function returns.
 */
LLVMErrorRef LLVMAddrspacesRegisterRemapPass(void *PassBuilder,
                                             const char *Name,
                                             LLVMAddrspacesRemapFn Remap,
                                             void *Data,
                                             LLVMAddrspacesDisposeFn Dispose,
                                             unsigned int Flags);

/**
 * Has `End` called on `Data`, once, when an `llvm::PassBuilder *` is destroyed.
 *
 * No frame of Rust's is on the stack then, so `End` may `longjmp`, as a Julia exception does.
 */
LLVMErrorRef LLVMAddrspacesCallAtBuilderEnd(void *PassBuilder, LLVMAddrspacesDisposeFn End, void *Data);

/**
 * Moves the global variables that `Predicate` picks from space `From` to `To`. Their users see a cast back.
 *
 * A null `Predicate` picks all. The `llvm.*` variables never move. `Data` stays the caller's. `Flags` must be 0.
 */
LLVMErrorRef LLVMAddrspacesMoveGlobals(LLVMModuleRef M,
                                       unsigned int From,
                                       unsigned int To,
                                       LLVMAddrspacesPredicateFn Predicate,
                                       void *Data,
                                       unsigned int Flags,
                                       LLVMBool *Changed);

/**
 * `LLVMAddrspacesMoveGlobals` for allocas.
 */
LLVMErrorRef LLVMAddrspacesMoveAllocas(LLVMModuleRef M,
                                       unsigned int From,
                                       unsigned int To,
                                       LLVMAddrspacesPredicateFn Predicate,
                                       void *Data,
                                       unsigned int Flags,
                                       LLVMBool *Changed);

/**
 * `LLVMAddrspacesMoveGlobals` for functions, apart from intrinsics. Aliases follow, and calls need no cast.
 */
LLVMErrorRef LLVMAddrspacesMoveFunctions(LLVMModuleRef M,
                                         unsigned int From,
                                         unsigned int To,
                                         LLVMAddrspacesPredicateFn Predicate,
                                         void *Data,
                                         unsigned int Flags,
                                         LLVMBool *Changed);

/**
 * `LLVMAddrspacesMoveGlobals` for the pointer parameters of definitions. Direct calls are updated, and other uses get
 * a wrapper with the old signature. `Flags` may be `LLVMAddrspacesMoveDeclarations`, and one of
 * `LLVMAddrspacesSkipAddressTaken` and `LLVMAddrspacesRefuseAddressTaken`.
 */
LLVMErrorRef LLVMAddrspacesMoveParams(LLVMModuleRef M,
                                      unsigned int From,
                                      unsigned int To,
                                      LLVMAddrspacesPredicateFn Predicate,
                                      void *Data,
                                      unsigned int Flags,
                                      LLVMBool *Changed);

/**
 * `LLVMAddrspacesMoveGlobals`, where `NewSpace` gives each value a space of its own.
 */
LLVMErrorRef LLVMAddrspacesMoveGlobalsTo(LLVMModuleRef M,
                                         unsigned int From,
                                         LLVMAddrspacesNewSpaceFn NewSpace,
                                         void *Data,
                                         unsigned int Flags,
                                         LLVMBool *Changed);

/**
 * `LLVMAddrspacesMoveAllocas`, where `NewSpace` gives each value a space of its own.
 */
LLVMErrorRef LLVMAddrspacesMoveAllocasTo(LLVMModuleRef M,
                                         unsigned int From,
                                         LLVMAddrspacesNewSpaceFn NewSpace,
                                         void *Data,
                                         unsigned int Flags,
                                         LLVMBool *Changed);

/**
 * `LLVMAddrspacesMoveParams`, where `NewSpace` gives each value a space of its own.
 */
LLVMErrorRef LLVMAddrspacesMoveParamsTo(LLVMModuleRef M,
                                        unsigned int From,
                                        LLVMAddrspacesNewSpaceFn NewSpace,
                                        void *Data,
                                        unsigned int Flags,
                                        LLVMBool *Changed);

/**
 * `LLVMAddrspacesMoveFunctions`, where `NewSpace` gives each value a space of its own.
 */
LLVMErrorRef LLVMAddrspacesMoveFunctionsTo(LLVMModuleRef M,
                                           unsigned int From,
                                           LLVMAddrspacesNewSpaceFn NewSpace,
                                           void *Data,
                                           unsigned int Flags,
                                           LLVMBool *Changed);

/**
 * Gives each pointer in the space `Generic` the type of the space that it really points into, across calls.
 *
 * A function gets at most `CloneLimit` copies. With `LLVMAddrspacesDefault`, that is 16, and `Generic` is the target's.
 * `Flags` may be `LLVMAddrspacesNarrowBuiltins` and `LLVMAddrspacesNarrowComplete`. `Report` may be null.
 */
LLVMErrorRef LLVMAddrspacesNarrow(LLVMModuleRef M,
                                  unsigned int Generic,
                                  unsigned int CloneLimit,
                                  unsigned int Flags,
                                  LLVMAddrspacesReportRef *Report);

/**
 * Runs one of this library's passes, written as in a pipeline, such as "move-globals<to=4;name=table*>".
 *
 * The callbacks may all be null, and get `Data`. "remove-addrspaces" takes `Remap` as its map. The moves ask
 * `Predicate` about each value that passes their filters, and then `NewSpace`, which stands in for the option `to`.
 * "pack-variables" takes `Predicate` too. `Report` may be null, and on an error it is set to null.
 */
LLVMErrorRef LLVMAddrspacesRunPass(LLVMModuleRef M,
                                   const char *Pass,
                                   LLVMAddrspacesRemapFn Remap,
                                   LLVMAddrspacesPredicateFn Predicate,
                                   LLVMAddrspacesNewSpaceFn NewSpace,
                                   void *Data,
                                   LLVMAddrspacesReportRef *Report);

/**
 * Runs a pipeline of this library's passes and LLVM's own, such as "remove-julia-addrspaces,instcombine".
 *
 * LLVM's own passes consult `TM`. If that is null they get the machine of the module's triple, for which the back ends
 * of a shared libLLVM are registered if need be. If the text is wrong, or a pass cannot do without a machine, nothing
 * runs. If a pass refuses, the passes ahead of it have run, and `Changed` is set to true to be safe.
 */
LLVMErrorRef LLVMAddrspacesRunPipeline(LLVMModuleRef M,
                                       const char *Pipeline,
                                       LLVMTargetMachineRef TM,
                                       LLVMBool *Changed);

/**
 * `LLVMAddrspacesRunPipeline`, with a report in place of `Changed`. On an error `Report` is set to null.
 */
LLVMErrorRef LLVMAddrspacesRunPipelineWithReport(LLVMModuleRef M,
                                                 const char *Pipeline,
                                                 LLVMTargetMachineRef TM,
                                                 LLVMAddrspacesReportRef *Report);

/**
 * Makes each access through a pointer in the spaces `First` to `Last`, that only ever comes from one other space, use
 * a pointer in that space.
 */
LLVMErrorRef LLVMAddrspacesPropagate(LLVMModuleRef M, unsigned int First, unsigned int Last, LLVMBool *Changed);

/**
 * `LLVMAddrspacesPropagate` for Julia's spaces 10 to 13.
 */
LLVMErrorRef LLVMAddrspacesPropagateJulia(LLVMModuleRef M, LLVMBool *Changed);

/**
 * `LLVMAddrspacesPropagate` for the one function `F` of `M`.
 */
LLVMErrorRef LLVMAddrspacesPropagateInFunction(LLVMModuleRef M,
                                               LLVMValueRef F,
                                               unsigned int First,
                                               unsigned int Last,
                                               LLVMBool *Changed);

/**
 * Julia's map, to pass as a `Remap`: spaces 10 to 13 become 0, and the others stay. `Data` is ignored.
 * To map a module, `LLVMAddrspacesRemoveJulia` and `LLVMAddrspacesRemoveWithTable` are faster.
 */
unsigned int LLVMAddrspacesMapJulia(unsigned int Space, void *Data);

/**
 * Moves every pointer from its address space to the one that `Remap` gives, in place.
 *
 * Handles to functions, globals, arguments, blocks and instructions stay valid, except those of casts that became
 * no-ops and of intrinsics that merged. On an error the module is untouched. `Data` stays the caller's, and is not
 * used after the call.
 */
LLVMErrorRef LLVMAddrspacesRemove(LLVMModuleRef M,
                                  LLVMAddrspacesRemapFn Remap,
                                  void *Data,
                                  unsigned int Flags,
                                  LLVMBool *Changed);

/**
 * `LLVMAddrspacesRemove`, with a report in place of `Changed`. On an error `Report` is set to null.
 */
LLVMErrorRef LLVMAddrspacesRemoveWithReport(LLVMModuleRef M,
                                            LLVMAddrspacesRemapFn Remap,
                                            void *Data,
                                            unsigned int Flags,
                                            LLVMAddrspacesReportRef *Report);

/**
 * `LLVMAddrspacesRemove` with Julia's map and no flags.
 */
LLVMErrorRef LLVMAddrspacesRemoveJulia(LLVMModuleRef M, LLVMBool *Changed);

/**
 * `LLVMAddrspacesRemove` with the map as `Count` rows. A space with no row stays, and one with two is an error.
 */
LLVMErrorRef LLVMAddrspacesRemoveWithTable(LLVMModuleRef M,
                                           const struct LLVMAddrspacesMapping *Table,
                                           size_t Count,
                                           unsigned int Flags,
                                           LLVMBool *Changed);

/**
 * Drops the `ni:` part of the data layout.
 */
LLVMErrorRef LLVMAddrspacesRemoveNI(LLVMModuleRef M, LLVMBool *Changed);

/**
 * Writes to `Result` the type that `Ty` becomes under `Remap`, which is asked only about the spaces in `Ty`.
 *
 * No module changes, and no struct is renamed. For a named struct the result is the one that a module gets from the
 * same map, whether that module is mapped before or after this call.
 */
LLVMErrorRef LLVMAddrspacesMapType(LLVMTypeRef Ty, LLVMAddrspacesRemapFn Remap, void *Data, LLVMTypeRef *Result);

/**
 * Whether the module changed.
 */
LLVMBool LLVMAddrspacesReportChanged(LLVMAddrspacesReportRef Report);

/**
 * How many `addrspacecast` instructions went away.
 */
size_t LLVMAddrspacesReportCastsRemoved(LLVMAddrspacesReportRef Report);

/**
 * How many address spaces were in use and moved. In a pipeline each pass counts its own.
 */
size_t LLVMAddrspacesReportNumMappedSpaces(LLVMAddrspacesReportRef Report);

/**
 * Those spaces with their new numbers, in an array that lives as long as the report.
 */
const struct LLVMAddrspacesMapping *LLVMAddrspacesReportMappedSpaces(LLVMAddrspacesReportRef Report);

/**
 * How many copies of functions narrowing made.
 */
size_t LLVMAddrspacesReportFunctionsCopied(LLVMAddrspacesReportRef Report);

/**
 * How many pointers narrowing left generic, apart from those that are merely derived from them.
 */
size_t LLVMAddrspacesReportNumGenericPointers(LLVMAddrspacesReportRef Report);

/**
 * Says where one of those is and why, in a sentence that lives as long as the report. Past the last it gives null.
 */
const char *LLVMAddrspacesReportGenericPointer(LLVMAddrspacesReportRef Report, size_t Index);

/**
 * How many phis and selects of derived pointers `split-derived-pointers` left.
 */
size_t LLVMAddrspacesReportNumDerivedMerges(LLVMAddrspacesReportRef Report);

/**
 * Names one of those with its reason, in a sentence that lives as long as the report. Past the last it gives null.
 */
const char *LLVMAddrspacesReportDerivedMerge(LLVMAddrspacesReportRef Report, size_t Index);

/**
 * How many filters of a pipeline matched nothing.
 */
size_t LLVMAddrspacesReportNumUnmatchedFilters(LLVMAddrspacesReportRef Report);

/**
 * One of those with its pass, such as "move-params<index=9>". It lives as long as the report. Past the last it gives null.
 */
const char *LLVMAddrspacesReportUnmatchedFilter(LLVMAddrspacesReportRef Report,
                                                size_t Index);

/**
 * How many blocks of packed variables the host has to provide.
 */
size_t LLVMAddrspacesReportNumBlocks(LLVMAddrspacesReportRef Report);

/**
 * Those blocks, in an array that lives as long as the report, like all that it points to.
 */
const struct LLVMAddrspacesBlock *LLVMAddrspacesReportBlocks(LLVMAddrspacesReportRef Report);

/**
 * What the space of one of those was for: "local", "global" or "constant". For any other it gives null.
 */
const char *LLVMAddrspacesReportBlockRole(LLVMAddrspacesReportRef Report, size_t Index);

/**
 * How many kernels it describes. A pipeline lists all, and so do `retarget`, `pack-variables` and `unpack-params`.
 */
size_t LLVMAddrspacesReportNumKernels(LLVMAddrspacesReportRef Report);

/**
 * Those kernels, in an array that lives as long as the report, like all that it points to.
 */
const struct LLVMAddrspacesKernel *LLVMAddrspacesReportKernels(LLVMAddrspacesReportRef Report);

/**
 * Frees a report, unless it is null.
 */
void LLVMAddrspacesDisposeReport(LLVMAddrspacesReportRef Report);

/**
 * Takes a module from its own triple to `Triple`. Each address space goes to the one with the same role, or where one
 * of the `Count` rows of `Table` says. On an error the module is untouched.
 *
 * `Layout` is null for the data layout that LLVM has for `Triple`. `Flags` may be `LLVMAddrspacesKeepNames`.
 * `Report` may be null. `LLVMAddrspacesRunPass` takes the other options.
 */
LLVMErrorRef LLVMAddrspacesRetarget(LLVMModuleRef M,
                                    const char *Triple,
                                    const char *Layout,
                                    const struct LLVMAddrspacesMapping *Table,
                                    size_t Count,
                                    unsigned int Flags,
                                    LLVMAddrspacesReportRef *Report);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LLVM_ADDRSPACES_H */
