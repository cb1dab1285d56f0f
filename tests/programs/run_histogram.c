/* Runs histogram.cl on the CPU: one group at a time, with a thread for each lane. The builtins have clang's names. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { Lanes = 16, Groups = 4, Bins = 8, Shift = 2 };

/* A kernel takes its struct `byval`, which C does not do with one so small. call_histogram.ll makes the call. */
void callHistogram(const int *Values, int *Totals, const int Shape[2]);

static int Values[Lanes * Groups], Totals[Bins];
static pthread_barrier_t Barrier;
static size_t Group;
static _Thread_local size_t Lane;

size_t _Z12get_local_idj(unsigned Dimension) { return Dimension ? 0 : Lane; }
size_t _Z13get_global_idj(unsigned Dimension) { return Dimension ? 0 : Group * Lanes + Lane; }
int _Z10atomic_incPU7CLlocalVi(int *Counter) { return __atomic_fetch_add(Counter, 1, __ATOMIC_RELAXED); }
int _Z10atomic_addPU8CLglobalVii(int *Counter, int Step) { return __atomic_fetch_add(Counter, Step, __ATOMIC_RELAXED); }

void _Z7barrierj(unsigned Flags) {
  (void)Flags;
  pthread_barrier_wait(&Barrier);
}

static void *runLane(void *Number) {
  const int Shape[2] = {Bins, Shift};
  Lane = (uintptr_t)Number;
  callHistogram(Values, Totals, Shape);
  return NULL;
}

int main(void) {
  int Expected[Bins] = {0};
  pthread_t Threads[Lanes];
  for (int Index = 0; Index < Lanes * Groups; ++Index) {
    Values[Index] = 41 + Index * Index;
    Expected[(Values[Index] >> Shift) % Bins] += 2;
  }
  pthread_barrier_init(&Barrier, NULL, Lanes);
  for (Group = 0; Group < Groups; ++Group) {
    for (uintptr_t Number = 0; Number < Lanes; ++Number)
      pthread_create(&Threads[Number], NULL, runLane, (void *)Number);
    for (int Number = 0; Number < Lanes; ++Number)
      pthread_join(Threads[Number], NULL);
  }
  puts(memcmp(Totals, Expected, sizeof Totals) ? "wrong" : "right");
  return 0;
}
