// Structs as arguments, and a function and variables that other modules may name.
struct small { uchar a, b, c; };
struct wide { uint first; uint4 middle; ulong last; };
global uint sums[64] = {1, 2};
constant uint primes[4] = {3, 5, 7, 11};
uint weigh(const struct wide *wide, uint i) { return wide->first + wide->middle.z * primes[i & 3] + wide->last; }
kernel void structs(char c, struct small small, struct wide wide, global uint *out) {
  uint i = get_global_id(0);
  out[i] = sums[i] += c + small.c + weigh(&wide, i);
}
