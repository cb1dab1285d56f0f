/* Runs all the work groups of histogram.cl at once, with a thread for each work item. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Lanes = 8, Groups = 4, Bins = 8, Shift = 2 };

/* A kernel without a block ignores the last argument. */
void callHistogramWith(const int *Values, int *Totals, const int Shape[2], void *Block);

static int Values[Lanes * Groups], Totals[Bins];
static pthread_barrier_t Barriers[Groups];
static void *Blocks[Groups];
static _Thread_local size_t Item;

size_t _Z12get_local_idj(unsigned Dimension) { return Dimension ? 0 : Item % Lanes; }
size_t _Z13get_global_idj(unsigned Dimension) { return Dimension ? 0 : Item; }
int _Z10atomic_incPU7CLlocalVi(int *Counter) { return __atomic_fetch_add(Counter, 1, __ATOMIC_RELAXED); }
int _Z10atomic_addPU8CLglobalVii(int *Counter, int Step) { return __atomic_fetch_add(Counter, Step, __ATOMIC_RELAXED); }

void _Z7barrierj(unsigned Flags) {
  (void)Flags;
  pthread_barrier_wait(&Barriers[Item / Lanes]);
}

static void *runItem(void *Number) {
  const int Shape[2] = {Bins, Shift};
  Item = (uintptr_t)Number;
  callHistogramWith(Values, Totals, Shape, Blocks[Item / Lanes]);
  return NULL;
}

/* Its argument is the size of a block. */
int main(int Count, char **Arguments) {
  int Expected[Bins] = {0};
  pthread_t Threads[Lanes * Groups];
  for (int Group = 0; Group < Groups; ++Group) {
    Blocks[Group] = malloc(strtoul(Arguments[Count - 1], NULL, 10));
    pthread_barrier_init(&Barriers[Group], NULL, Lanes);
  }
  for (int Index = 0; Index < Lanes * Groups; ++Index) {
    Values[Index] = 41 + Index * Index;
    Expected[(Values[Index] >> Shift) % Bins] += 2;
  }
  for (uintptr_t Number = 0; Number < Lanes * Groups; ++Number)
    pthread_create(&Threads[Number], NULL, runItem, (void *)Number);
  for (int Number = 0; Number < Lanes * Groups; ++Number)
    pthread_join(Threads[Number], NULL);
  puts(memcmp(Totals, Expected, sizeof Totals) ? "wrong" : "right");
  return 0;
}
