// Local memory, barriers, atomics, a struct argument, and a helper that takes generic pointers.
typedef struct {
  int bins, shift;
} Shape;

static void count(volatile local int *bins, const int *value, const Shape *shape) {
  int bin = (*value >> shape->shift) % shape->bins;
  atomic_inc(&bins[bin]);
}

kernel void histogram(global const int *values, volatile global int *totals, Shape shape) {
  local int bins[8];
  size_t lane = get_local_id(0);
  int own = values[get_global_id(0)];
  if (lane < 8)
    bins[lane] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  count(bins, &own, &shape);
  count(bins, &values[get_global_id(0)], &shape);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane < 8)
    atomic_add(&totals[lane], bins[lane]);
}
