/* Stands for libLLVM.dll. It tells a version and makes errors that are plain text. The rest of LLVM's names lead
 * to `doNothing`. */
#include <stdlib.h>
#include <string.h>

void doNothing(void) {}

void *LLVMContextCreate(void) { return NULL; }

char *LLVMCreateStringError(const char *Message) { return strdup(Message); }

void LLVMGetVersion(unsigned *Major, unsigned *Minor, unsigned *Patch) {
  *Major = atoi(getenv("STAND_IN_MAJOR"));
  *Minor = *Patch = 0;
}
