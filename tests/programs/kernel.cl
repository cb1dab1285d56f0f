typedef struct {
  global const float *values;
  local float *scratch;
} View;

constant float Weights[3] = {0.25f, 0.5f, 0.25f};
constant float *constant Middle = &Weights[1];

static float smooth(private const View *view, size_t lane) {
  view->scratch[lane] = view->values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int tap = -1; tap <= 1; ++tap)
    sum += Middle[tap] * view->scratch[(lane + tap) % 64];
  return sum;
}

kernel void blur(global const float *in, global float *out, volatile global int *count, read_only image2d_t mask) {
  local float tile[64];
  View view = {in, tile}, copy = view;
  out[get_global_id(0)] = smooth(&copy, get_local_id(0)) * read_imagef(mask, (int2)(0, 0)).x;
  atomic_inc(count);
}
