// What only the command needs.
#include "shim.h"

#include <llvm/Support/TargetSelect.h>

extern "C" void las_initialize_targets() {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
}
