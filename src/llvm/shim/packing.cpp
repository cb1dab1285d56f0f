// LLVM's search for a tight layout of fields.
#include "shim.h"

#include <llvm/Support/OptimizedStructLayout.h>

using namespace las;
using namespace llvm;

namespace las {
extern "C" {

void las_pack_fields(Slice<PackedField> Given, Sink<uint64_t> *Out) {
  SmallVector<OptimizedStructLayoutField, 16> Fields;
  for (const PackedField &Each : items(Given))
    Fields.emplace_back(&Each, Each.size, Align(Each.alignment),
                        Each.is_fixed ? Each.offset : OptimizedStructLayoutField::FlexibleOffset);
  performOptimizedStructLayout(Fields);
  SmallVector<uint64_t, 16> Offsets(Given.size);
  for (const OptimizedStructLayoutField &Placed : Fields)
    Offsets[static_cast<const PackedField *>(Placed.Id) - Given.data] = Placed.Offset;
  append(Out, slice(Offsets));
}
}
} // namespace las
