/* OpenCL 2.0: `sum` takes a generic pointer, and is called with global and with local memory. */
static int sum(const int *numbers, int count) {
  int total = 0;
  for (int i = 0; i < count; i++) total += numbers[i];
  return total;
}

/* Each work item adds up eight numbers. Then the first item of each group adds up what its group found. */
kernel void sums(global const int *numbers, global int *totals, local int *partial) {
  partial[get_local_id(0)] = sum(numbers + 8 * get_global_id(0), 8);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) totals[get_group_id(0)] = sum(partial, get_local_size(0));
}
