// What only the command needs.
#include "shim.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

using namespace las;
using namespace llvm;

namespace las {
extern "C" {

void las_initialize_targets() {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
}

bool las_has_narrow_pointers(Slice<uint8_t> Name) {
  Triple Target(text(Name));
  return Target.isArch32Bit() || Target.isArch16Bit();
}

// A layout that is given replaces the module's own before the parser takes any alignment from it.
Module *las_parse(LLVMContext *Context, Slice<uint8_t> Name, Slice<uint8_t> Source, Slice<uint8_t> Layout,
                  Sink<uint8_t> *Problem) {
  auto Buffer = MemoryBuffer::getMemBufferCopy(text(Source), text(Name));
  auto Override = [&](auto...) { return text(Layout).str(); };
#if LLVM_VERSION_MAJOR >= 16
  ParserCallbacks Callback(Override);
#else
  DataLayoutCallbackTy Callback(Override);
#endif
  SMDiagnostic Diagnostic;
  auto M = Layout.size ? parseIR(*Buffer, Diagnostic, *Context, Callback) : parseIR(*Buffer, Diagnostic, *Context);
  if (!M) {
    std::string Text;
    raw_string_ostream Stream(Text);
    Diagnostic.print(nullptr, Stream, /*ShowColors=*/false, /*ShowKindLabel=*/false);
    append(Problem, bytes(Stream.str()));
  }
  return M.release();
}
}
} // namespace las
