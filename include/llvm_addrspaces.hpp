// llvm-addrspaces for C++17: a thin layer on llvm_addrspaces.h. MIT OR Apache-2.0.
#ifndef LLVM_ADDRSPACES_HPP
#define LLVM_ADDRSPACES_HPP

#include "llvm_addrspaces.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>
#include <llvm/Support/Error.h>

#include <exception>
#include <functional>

namespace llvm_addrspaces {

/// Gives the new number of an address space.
using RemapFunction = std::function<unsigned(unsigned)>;

namespace detail {
inline llvm::Expected<bool> outcome(LLVMErrorRef Problem, LLVMBool Changed) {
  if (Problem)
    return llvm::Expected<bool>(llvm::unwrap(Problem));
  return Changed != 0;
}
} // namespace detail

/// `LLVMAddrspacesRemove` with Julia's map, which is faster than a callable that gives the same.
inline llvm::Expected<bool> removeJuliaAddrspaces(llvm::Module &M, unsigned Flags = 0) {
  LLVMBool Changed = 0;
  LLVMErrorRef Problem = LLVMAddrspacesRemove(llvm::wrap(&M), LLVMAddrspacesMapJulia, nullptr, Flags, &Changed);
  return detail::outcome(Problem, Changed);
}

/// `LLVMAddrspacesRemove` with any callable as the map. Says whether the module changed.
/// If the map throws, the module stays as it was and the exception reaches the caller.
inline llvm::Expected<bool> removeAddrspaces(llvm::Module &M, const RemapFunction &Remap, unsigned Flags = 0) {
  struct Call {
    const RemapFunction &Remap;
    std::exception_ptr Thrown;
  } State{Remap, nullptr};
  auto Forward = [](unsigned Space, void *Data) noexcept -> unsigned {
    Call &C = *static_cast<Call *>(Data);
#if defined(__cpp_exceptions)
    try {
      return C.Remap(Space);
    } catch (...) {
      C.Thrown = std::current_exception();
      return ~0u;
    }
#else
    return C.Remap(Space);
#endif
  };

  LLVMBool Changed = 0;
  LLVMErrorRef Problem = LLVMAddrspacesRemove(llvm::wrap(&M), Forward, &State, Flags, &Changed);
  if (State.Thrown) {
    LLVMConsumeError(Problem);
    std::rethrow_exception(State.Thrown);
  }
  return detail::outcome(Problem, Changed);
}

/// A required module pass that owns its map. A refusal is an error diagnostic on the context.
class RemoveAddrspacesPass : public llvm::PassInfoMixin<RemoveAddrspacesPass> {
public:
  /// Sends every space to 0.
  RemoveAddrspacesPass() : RemoveAddrspacesPass([](unsigned) { return 0u; }) {}
  explicit RemoveAddrspacesPass(RemapFunction Remap, unsigned Flags = 0) : Remap(std::move(Remap)), Flags(Flags) {}

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &) {
    size_t Functions = M.size();
    llvm::Expected<bool> Changed = HasJuliasMap ? removeJuliaAddrspaces(M, Flags) : removeAddrspaces(M, Remap, Flags);
    if (!Changed) {
      M.getContext().emitError(llvm::toString(Changed.takeError()));
      return llvm::PreservedAnalyses::all();
    }
    if (!*Changed)
      return llvm::PreservedAnalyses::all();
    llvm::PreservedAnalyses Kept;
    // The manager must not keep what it knows of an intrinsic that has merged into another.
    if (M.size() == Functions) {
      Kept.preserveSet<llvm::CFGAnalyses>();
      Kept.preserve<llvm::FunctionAnalysisManagerModuleProxy>();
    }
    return Kept;
  }

protected:
  bool HasJuliasMap = false;

private:
  RemapFunction Remap;
  unsigned Flags;
};

/// Sends Julia's spaces 10 to 13 to 0.
class RemoveJuliaAddrspacesPass : public RemoveAddrspacesPass {
public:
  explicit RemoveJuliaAddrspacesPass(unsigned Flags = 0) : RemoveAddrspacesPass(nullptr, Flags) { HasJuliasMap = true; }
};

} // namespace llvm_addrspaces

#endif
