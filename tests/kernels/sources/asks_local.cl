// to_local of a global pointer is null. out[2 * i] has a space that depends on the input, and out[2 * i + 1] a known one.
#ifndef ASKS_THE_SPACE
#define IS_LOCAL(p, truth) (truth)
#else
#define IS_LOCAL(p, truth) (to_local(p) != 0)
#endif
static __attribute__((noinline)) int is_local(int *p, int truth) { return IS_LOCAL(p, truth); }
kernel void asks_local(global int *sel, global int *out, local int *t) {
  int i = get_global_id(0), k = sel[i] & 1;
  out[2 * i] = is_local(k ? (int *)t : (int *)out, k);
  out[2 * i + 1] = is_local(out, 0);
}
