/* What the test programs share. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <llvm_addrspaces.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(Condition) check((Condition), #Condition, __FILE__, __LINE__)
#define CHECK_OK(Call) checkError((Call), NULL, __FILE__, __LINE__)
#define CHECK_FAILS(Call, Text) checkError((Call), (Text), __FILE__, __LINE__)

static const char JuliaModule[] = "target datalayout = \"p5:32:32-ni:10:11:12:13\"\n"
                                  "%Box = type { ptr addrspace(10), i64 }\n"
                                  "@box = global %Box zeroinitializer\n"
                                  "@shared = addrspace(3) global i8 0\n"
                                  "define i64 @unbox(ptr addrspace(10) %object) {\n"
                                  "  %derived = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)\n"
                                  "  %field = getelementptr %Box, ptr addrspace(11) %derived, i64 0, i32 1\n"
                                  "  %value = load i64, ptr addrspace(11) %field\n"
                                  "  ret i64 %value\n"
                                  "}\n";

static inline void check(int Holds, const char *What, const char *File, int Line) {
  if (!Holds) {
    fprintf(stderr, "%s:%d: failed: %s\n", File, Line, What);
    exit(1);
  }
}

static inline void checkError(LLVMErrorRef Error, const char *Wanted, const char *File, int Line) {
  if (Error) {
    char *Message = LLVMGetErrorMessage(Error);
    check(Wanted && strstr(Message, Wanted), Message, File, Line);
    LLVMDisposeErrorMessage(Message);
  } else {
    check(!Wanted, "the call gave no error", File, Line);
  }
}

static inline LLVMModuleRef parse(LLVMContextRef Context, const char *Text) {
  LLVMMemoryBufferRef Buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(Text, strlen(Text), "test");
  LLVMModuleRef M = NULL;
  char *Problem = NULL;
  int Failed = LLVMParseIRInContext(Context, Buffer, &M, &Problem);
  check(!Failed, Problem, __FILE__, __LINE__);
  return M;
}

/* Whether the module, which must be valid, has `Part` in its text. */
static inline int holds(LLVMModuleRef M, const char *Part) {
  char *Text = LLVMPrintModuleToString(M);
  int Found = strstr(Text, Part) != NULL;
  LLVMDisposeMessage(Text);
  CHECK(!LLVMVerifyModule(M, LLVMPrintMessageAction, NULL));
  return Found;
}

/* The data of a map that sends Julia's spaces to `Target`. */
typedef struct {
  unsigned Target;
  int Disposals;
} MapData;

static inline unsigned mapToTarget(unsigned Space, void *Data) {
  CHECK(((MapData *)Data)->Disposals == 0);
  return Space >= 10 ? ((MapData *)Data)->Target : Space;
}

static inline void disposeMap(void *Data) { ++((MapData *)Data)->Disposals; }

/* A diagnostic handler that counts the refusals to narrow a pointer. */
static inline void countRefusals(LLVMDiagnosticInfoRef Info, void *Count) {
  char *Text = LLVMGetDiagInfoDescription(Info);
  *(int *)Count += LLVMGetDiagInfoSeverity(Info) == LLVMDSError && strstr(Text, "from 64 to 32 bits") != NULL;
  LLVMDisposeMessage(Text);
}

#endif
