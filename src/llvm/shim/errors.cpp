// String errors that carry a code.
#include "shim.h"

#include <llvm/Support/Error.h>

using namespace las;
using namespace llvm;

namespace {

struct Category final : std::error_category {
  const char *name() const noexcept override { return "llvm-addrspaces"; }
  std::string message(int) const override { return "llvm-addrspaces failed"; }
};

const Category Ours;

} // namespace

namespace las {
extern "C" {

LLVMErrorRef las_error_with_code(unsigned Code, Slice<uint8_t> Message) {
  return wrap(make_error<StringError>(text(Message), std::error_code(Code, Ours)));
}

unsigned las_error_code(LLVMErrorRef Raw) {
  // `unwrap` would take the error over.
  auto *Info = reinterpret_cast<ErrorInfoBase *>(Raw);
  if (!Info->isA<StringError>())
    return 0;
  std::error_code Code = Info->convertToErrorCode();
  return Code.category() == Ours ? Code.value() : 0;
}
}
} // namespace las
