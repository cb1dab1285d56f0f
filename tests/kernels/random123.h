/* Two of Random123's generators behind one function each. This is both OpenCL and C. */
#ifdef __OPENCL_C_VERSION__
#define __OPENCL_VERSION__ __OPENCL_C_VERSION__
#endif
#define R123_STATIC_INLINE static
#define R123_FORCE_INLINE(declaration) declaration
#define R123_ASSERT(condition)
#define R123_USE_SSE 0
#define R123_USE_MULHILO64_ASM 0
#include <Random123/philox.h>
#include <Random123/threefry.h>

void fill_by_philox(uint32_t *to, uint32_t counter, uint32_t seed);
void fill_by_threefry(uint32_t *to, uint32_t counter, uint32_t seed);

#ifdef DEFINES
void fill_by_philox(uint32_t *to, uint32_t counter, uint32_t seed) {
  philox4x32_ctr_t start = {{counter, 1, 2, 3}};
  philox4x32_key_t key = {{seed, 5}};
  philox4x32_ctr_t drawn = philox4x32(start, key);
  for (int i = 0; i < 4; i++)
    to[i] = drawn.v[i];
}

void fill_by_threefry(uint32_t *to, uint32_t counter, uint32_t seed) {
  threefry4x32_ctr_t start = {{counter, 1, 2, 3}};
  threefry4x32_key_t key = {{seed, 5, 6, 7}};
  threefry4x32_ctr_t drawn = threefry4x32(start, key);
  for (int i = 0; i < 4; i++)
    to[i] = drawn.v[i];
}
#endif
