// Stands for libLLVMExtra's own code, which uses LLVM's C++ API and never mentions llvm-addrspaces.
#include <llvm/IR/Module.h>

extern "C" unsigned ExtraCountInstructions(LLVMModuleRef M) { return llvm::unwrap(M)->getInstructionCount(); }
