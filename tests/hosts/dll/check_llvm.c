/* check_llvm LIBRARY: asks the library about LLVM by the address that C has for an import, and by the one that Julia
 * looks up. */
#include <stdio.h>
#include <windows.h>

void *LLVMContextCreate(void);

static void *anotherContextCreate(void) { return NULL; }

static void report(const char *Way, const char *Error) { printf("%s: %s\n", Way, Error ? Error : "fine"); }

int main(int Count, char **Arguments) {
  void *(*Check)(void *) = (void *)GetProcAddress(LoadLibraryA(Arguments[Count - 1]), "LLVMAddrspacesCheckLLVM");
  if (!Check)
    return 1;
  void *Export = GetProcAddress(GetModuleHandleA("libLLVM.dll"), "LLVMContextCreate");
  report("stub", Check(LLVMContextCreate));
  report("export", Check(Export));
  report("other", Check(anotherContextCreate));
  return 0;
}
