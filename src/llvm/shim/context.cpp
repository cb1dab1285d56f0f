// The modules of a context, which only LLVM's private header declares.
#include "shim.h"

#include <llvm/ADT/SmallPtrSet.h>

using namespace las;
using namespace llvm;

namespace las {
extern "C" {

// The list is the first field in every supported version.
void las_context_modules(LLVMContext *Context, Sink<Module *> *Found) {
  for (Module *M : *reinterpret_cast<SmallPtrSet<Module *, 4> *>(Context->pImpl))
    push(Found, M);
}
}
} // namespace las
