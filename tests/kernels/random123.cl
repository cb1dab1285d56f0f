/* Each kernel has Random123 fill private, local and global memory. */
#define DRAW(generator)                                                                \
  kernel void draw_##generator(global uint *out, local uint *tile, uint seed) {        \
    uint own[4], item = get_global_id(0), lane = get_local_id(0);                      \
    fill_by_##generator(own, item, seed);                                              \
    fill_by_##generator(tile + 4 * lane, own[0], seed);                                \
    barrier(CLK_LOCAL_MEM_FENCE);                                                      \
    fill_by_##generator(out + 4 * item, tile[4 * (get_local_size(0) - 1 - lane)], own[1]); \
  }

DRAW(philox)
DRAW(threefry)
