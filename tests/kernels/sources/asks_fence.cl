// get_fence, where the space depends on the input.
#ifndef ASKS_THE_SPACE
#define get_fence(p) (truth)
#endif
static __attribute__((noinline)) int fence_of(int *p, int truth) { return get_fence(p); }
kernel void asks_fence(global int *in, global int *out, local int *tile) {
  int i = get_global_id(0), is_local = in[i] & 1;
  out[i] = fence_of(is_local ? (int *)tile : (int *)out, is_local ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
}
