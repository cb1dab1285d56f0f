// Patterns for names.
#include "shim.h"

#include <llvm/Support/GlobPattern.h>

using namespace las;
using namespace llvm;

namespace las {
extern "C" {

void *las_glob_new(Slice<uint8_t> Text, Sink<uint8_t> *Problem) {
  Expected<GlobPattern> Pattern = GlobPattern::create(text(Text));
  if (Pattern)
    return new GlobPattern(std::move(*Pattern));
  append(Problem, bytes(toString(Pattern.takeError())));
  return nullptr;
}

bool las_glob_matches(void *Glob, Slice<uint8_t> Name) { return static_cast<GlobPattern *>(Glob)->match(text(Name)); }

void las_glob_free(void *Glob) { delete static_cast<GlobPattern *>(Glob); }
}
} // namespace las
