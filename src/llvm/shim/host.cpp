// What the linker found in the LLVM that we run in. That also serves for a static one, whose symbols cannot be looked
// up.
#include "shim.h"

namespace las {
extern "C" {

#if defined(__ELF__)
// An LLVM has exactly one of the first two, and the third from version 16.
[[gnu::weak]] extern int WithChecks asm("_ZN4llvm23EnableABIBreakingChecksE");
[[gnu::weak]] extern int WithoutChecks asm("_ZN4llvm24DisableABIBreakingChecksE");
[[gnu::weak]] void getVersion(unsigned *, unsigned *, unsigned *) asm("LLVMGetVersion");

LinkedSymbols las_linked_symbols() {
  return {uintptr_t(&WithChecks), uintptr_t(&WithoutChecks), uintptr_t(&getVersion)};
}
#else
LinkedSymbols las_linked_symbols() { return {}; }
#endif

bool las_expects_abi_checks() { return LLVM_ENABLE_ABI_BREAKING_CHECKS; }
}
} // namespace las
