/* wrong_llvm LIBLLVM LIBRARY: loads both as Julia would, and prints what the library says to a call. It fails if the
 * library refuses that LLVM. */
#include <dlfcn.h>
#include <stdio.h>

int main(int Count, char **Arguments) {
  void *LLVM = Count == 3 ? dlopen(Arguments[1], RTLD_LAZY | RTLD_GLOBAL) : NULL;
  void *Library = LLVM ? dlopen(Arguments[2], RTLD_LAZY) : NULL;
  if (!Library) {
    puts(Count == 3 ? dlerror() : "usage: wrong_llvm LIBLLVM LIBRARY");
    return 1;
  }
  void *(*Check)(void *), *(*Remove)(void *, int *);
  char *(*Message)(void *);
  *(void **)&Check = dlsym(Library, "LLVMAddrspacesCheckLLVM");
  *(void **)&Remove = dlsym(Library, "LLVMAddrspacesRemoveJulia");
  *(void **)&Message = dlsym(LLVM, "LLVMGetErrorMessage");

  void *Error = Check(dlsym(LLVM, "LLVMContextCreate"));
  printf("check: %s\n", Error ? Message(Error) : "fine");
  printf("remove: %s\n", Message(Remove(NULL, NULL)));
  return Error != NULL;
}
