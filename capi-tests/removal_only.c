/* Stands for a library that calls nothing of ours but removal. */
#include <llvm_addrspaces.h>

LLVMErrorRef StripJulia(LLVMModuleRef M) { return LLVMAddrspacesRemoveJulia(M, NULL); }
