// Nearly all its time goes to loads in a helper that is not inlined, and that is called with each space.
static __attribute__((noinline)) uint walk(const uint *table, uint mask, uint at) {
  for (int step = 0; step < 64; step++) at = table[(at + step) & mask];
  return at;
}
kernel void helpers(global const uint *in, global uint *out, local uint *tile) {
  uint own[8], i = get_global_id(0), at = i;
  for (int j = 0; j < 8; j++) own[j] = in[(i + j) & 255];
  tile[get_local_id(0)] = in[i & 511];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int turn = 0; turn < 8; turn++) at += walk(tile, 255, at) + walk(own, 7, at) + walk(in, 1023, at);
  out[i] = at;
}
