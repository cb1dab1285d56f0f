kernel void print(global int *in, global float *f) {
  int i = get_global_id(0);
  if (i == 3) printf("item %d has %d, %.3f, %ld and %s\n", i, in[i], f[i], (long)in[i] << 33, "a string");
  if (i == 5) printf("%v4hld, %.2v2hlf and %hhx\n", vload4(0, in), vload2(1, f), (char)(in[i] - 16));
}
