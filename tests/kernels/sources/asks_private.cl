// to_private, where each call has a known space.
#ifndef ASKS_THE_SPACE
#define to_private(p) (truth)
#endif
static __attribute__((noinline)) int is_private(int *p, int truth) { return to_private(p) != 0; }
kernel void asks_private(global int *out) { int own, i = get_global_id(0); out[i] = is_private(&own, 1) + 2 * is_private(out, 0); }
