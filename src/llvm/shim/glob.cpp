// Patterns for names.
#include "shim.h"

#include <llvm/Support/GlobPattern.h>

using namespace las;
using namespace llvm;

extern "C" {

GlobPattern *las_glob_new(const char *Text, size_t Size, Sink<char> *Problem) {
  Expected<GlobPattern> Pattern = GlobPattern::create({Text, Size});
  if (Pattern)
    return new GlobPattern(std::move(*Pattern));
  Problem->append(toString(Pattern.takeError()));
  return nullptr;
}

bool las_glob_matches(GlobPattern *Pattern, const char *Name, size_t Size) { return Pattern->match({Name, Size}); }

void las_glob_free(GlobPattern *Pattern) { delete Pattern; }
}
