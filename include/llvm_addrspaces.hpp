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
  llvm::Error Problem = llvm::unwrap(LLVMAddrspacesRemove(llvm::wrap(&M), Forward, &State, Flags, &Changed));
  if (State.Thrown) {
    llvm::consumeError(std::move(Problem));
    std::rethrow_exception(State.Thrown);
  }
  if (Problem)
    return llvm::Expected<bool>(std::move(Problem));
  return Changed != 0;
}

/// A required module pass that owns its map. A refusal is an error diagnostic on the context.
class RemoveAddrspacesPass : public llvm::PassInfoMixin<RemoveAddrspacesPass> {
public:
  /// Sends every space to 0.
  RemoveAddrspacesPass() : RemoveAddrspacesPass([](unsigned) { return 0u; }) {}
  explicit RemoveAddrspacesPass(RemapFunction Remap, unsigned Flags = 0) : Remap(std::move(Remap)), Flags(Flags) {}

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &) {
    llvm::Expected<bool> Changed = removeAddrspaces(M, Remap, Flags);
    if (Changed)
      return *Changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
    M.getContext().emitError(llvm::toString(Changed.takeError()));
    return llvm::PreservedAnalyses::all();
  }

private:
  RemapFunction Remap;
  unsigned Flags;
};

/// Sends Julia's spaces 10 to 13 to 0.
class RemoveJuliaAddrspacesPass : public RemoveAddrspacesPass {
public:
  explicit RemoveJuliaAddrspacesPass(unsigned Flags = 0)
      : RemoveAddrspacesPass([](unsigned Space) { return LLVMAddrspacesMapJulia(Space, nullptr); }, Flags) {}
};

} // namespace llvm_addrspaces

#endif
