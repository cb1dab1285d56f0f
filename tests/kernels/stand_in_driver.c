/* Stands in for libcuda, to test the runner without a GPU. It reads no PTX: it has sources/hosted.cl in C, with its
 * parameters as they are after both `pack-variables` and `unpack-params`. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUCCESS, INVALID_VALUE, NO_DEVICE = 100, NOT_FOUND = 500, ILLEGAL_ADDRESS = 700 };
enum { LANES = 8, GROUPS = 2, SUMS = 16 };
typedef int Kernel(const unsigned *sizes, unsigned shared_bytes, void **arguments);
#define ARGUMENT(type, index) (*(type *)arguments[index])

static int initialize(const unsigned *sizes, unsigned shared_bytes, void **arguments) {
  const unsigned one_item[6] = {1, 1, 1, 1, 1, 1};
  const int64_t start[SUMS] = {100, 200};
  memcpy(ARGUMENT(void *, 0), start, sizeof start);
  return memcmp(sizes, one_item, sizeof one_item) || shared_bytes ? INVALID_VALUE : SUCCESS;
}

static int hosted(const unsigned *sizes, unsigned shared_bytes, void **arguments) {
  const unsigned shape[6] = {GROUPS, 1, 1, 4, 2, 1};
  uint32_t flags_at = ARGUMENT(uint32_t, 2), wide_at = ARGUMENT(uint32_t, 4), own_at = ARGUMENT(uint32_t, 5);
  if (memcmp(sizes, shape, sizeof shape))
    return INVALID_VALUE;
  if (wide_at % 64 || own_at % 4 || flags_at + LANES > shared_bytes || wide_at + 64 * LANES > shared_bytes ||
      own_at + 4 * LANES > shared_bytes)
    return ILLEGAL_ADDRESS;
  char *shared = malloc(shared_bytes);
  int8_t *flags = (int8_t *)(shared + flags_at);
  int64_t *wide = (int64_t *)(shared + wide_at), *out = ARGUMENT(int64_t *, 1), *sums = ARGUMENT(int64_t *, 6);
  int32_t *own = (int32_t *)(shared + own_at);
  for (int first = 0; first < GROUPS * LANES; first += LANES) {
    for (int lane = 0; lane < LANES; lane++) {
      flags[lane] = ARGUMENT(int8_t, 0) + lane, own[lane] = out[first + lane];
      for (int part = 0; part < 8; part++)
        wide[8 * lane + part] = ARGUMENT(int64_t, 3) + first + lane;
    }
    for (int lane = 0; lane < LANES; lane++)
      out[first + lane] = sums[first + lane] += flags[7 - lane] + wide[8 * (7 - lane)] + own[7 - lane];
  }
  printf("item 1 has %lld\n", (long long)out[1]);
  free(shared);
  return SUCCESS;
}

static long launches;
static unsigned most_shared_bytes;

int cuInit(unsigned flags) { return getenv("STAND_IN_HAS_NO_GPU") ? NO_DEVICE : SUCCESS; }
int cuGetErrorName(int status, const char **name) { return *name = NULL, INVALID_VALUE; }
int cuDeviceGet(int *device, int number) { return *device = number, SUCCESS; }
int cuDeviceGetName(char *name, int size, int device) { return snprintf(name, size, "a stand-in"), SUCCESS; }
int cuDevicePrimaryCtxRetain(void **context, int device) { return *context = &launches, SUCCESS; }
int cuCtxSetCurrent(void *context) { return context == &launches ? SUCCESS : INVALID_VALUE; }
int cuCtxSynchronize(void) { return fflush(stdout), SUCCESS; }
int cuMemAlloc_v2(void **address, size_t bytes) { return *address = malloc(bytes), SUCCESS; }
int cuMemcpyHtoD_v2(void *to, const void *from, size_t bytes) { return memcpy(to, from, bytes), SUCCESS; }
int cuMemcpyDtoH_v2(void *to, const void *from, size_t bytes) { return memcpy(to, from, bytes), SUCCESS; }
int cuFuncSetAttribute(Kernel *kernel, int attribute, int value) { return most_shared_bytes = value, SUCCESS; }

int cuModuleLoadDataEx(char **module, const char *ptx, unsigned count, int *options, void **values) {
  return *module = strdup(ptx), SUCCESS;
}

int cuModuleGetFunction(Kernel **kernel, const char *module, const char *name) {
  *kernel = !strcmp(name, "hosted") ? hosted : !strcmp(name, "__init_variables") ? initialize : NULL;
  return *kernel && strstr(module, name) ? SUCCESS : NOT_FOUND;
}

int cuLaunchKernel(Kernel *kernel, unsigned groups_x, unsigned groups_y, unsigned groups_z, unsigned x, unsigned y,
                   unsigned z, unsigned shared_bytes, void *stream, void **arguments, void **extra) {
  const unsigned sizes[6] = {groups_x, groups_y, groups_z, x, y, z};
  launches++;
  return shared_bytes > most_shared_bytes ? INVALID_VALUE : kernel(sizes, shared_bytes, arguments);
}

/* Each launch takes a quarter of a millisecond. */
int cuEventCreate(long **event, unsigned flags) { return *event = malloc(sizeof(long)), SUCCESS; }
int cuEventRecord(long *event, void *stream) { return *event = launches, SUCCESS; }
int cuEventSynchronize(long *event) { return SUCCESS; }
int cuEventElapsedTime(float *time, long *before, long *after) { return *time = (*after - *before) / 4.0f, SUCCESS; }
