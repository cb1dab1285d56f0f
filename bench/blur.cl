// A row of a box filter, whose helper reads from a tile in local memory, or straight from global memory.
#define GROUP 256
#define RADIUS 8

__attribute__((noinline)) static void add_window(float *sum, const float *centre) {
  for (int step = -RADIUS; step <= RADIUS; step++)
    *sum += centre[step];
}

kernel void blur(global float *out, global const float *in, int uses_tile) {
  local float tile[GROUP + 2 * RADIUS];
  size_t lane = get_local_id(0), item = get_global_id(0);
  tile[lane] = in[item];
  if (lane < 2 * RADIUS)
    tile[GROUP + lane] = in[item + GROUP];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
#if defined(BY_CALLS)
  add_window(&sum, tile + lane + RADIUS);
  add_window(&sum, in + item + RADIUS);
#else
  const float *first = tile + lane + RADIUS, *second = in + item + RADIUS;
  add_window(&sum, uses_tile ? first : second);
  add_window(&sum, uses_tile ? second : first);
#endif
  out[item] = sum;
}
