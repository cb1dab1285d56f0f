// It takes each kind of argument that a host has to make. stand_in_driver.c has the same kernel in C.
static global long sums[16] = {100, 200};
kernel void hosted(char small, global long *out, local char *flags, long large, local long8 *wide) {
  local int own[8];
  int lane = get_local_id(0) + 4 * get_local_id(1), item = 8 * get_group_id(0) + lane;
  flags[lane] = small + lane, wide[lane] = (long8)(large + item), own[lane] = out[item];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[item] = sums[item] += flags[7 - lane] + wide[7 - lane].s0 + own[7 - lane];
  if (item == 1) printf("item 1 has %ld\n", out[item]);
}
