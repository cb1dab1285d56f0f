// Learns from LLVM when values are erased.
#include "shim.h"

#include <llvm/IR/ValueHandle.h>

#include <deque>

using namespace las;
using namespace llvm;

namespace {

struct Alarm final : CallbackVH {
  bool &Fired;

  Alarm(Value *V, bool &Fired) : CallbackVH(V), Fired(Fired) {}
  void deleted() override {
    Fired = true;
    setValPtr(nullptr);
  }
};

struct Alarms {
  bool Fired = false;
  std::deque<Alarm> All;
};

} // namespace

namespace las {
extern "C" {

void *las_watch_new() { return new Alarms; }

void las_watch_add(void *Raw, Value *V) {
  auto *Watch = static_cast<Alarms *>(Raw);
  Watch->All.emplace_back(V, Watch->Fired);
}

bool las_watch_fired(void *Watch) { return static_cast<Alarms *>(Watch)->Fired; }

void las_watch_free(void *Watch) { delete static_cast<Alarms *>(Watch); }
}
} // namespace las
