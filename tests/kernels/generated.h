/* What generated programs share. The helpers are also plain C, so that clang can compile them for a CPU. */
typedef unsigned int word;
struct pair {
  word tag;
  word *pointer;
};

/* Every word in the arenas keeps the number of its space in its lowest two bits. */
enum { IN_PRIVATE, IN_GLOBAL, IN_LOCAL };

#ifdef __OPENCL_C_VERSION__
#define CONSTANT constant
#define GLOBAL global
#define SWAP(pointer) vstore2(vload2(0, pointer).yx, 0, pointer)
#else
#define CONSTANT const
#define GLOBAL
#define SWAP(pointer)                                                                                                  \
  ({                                                                                                                   \
    word first = pointer[0];                                                                                           \
    pointer[0] = pointer[1], pointer[1] = first;                                                                       \
  })
#endif

/* libclc lacks the atomics of OpenCL 2.0. */
#if defined(__OPENCL_C_VERSION__) && !defined(WITH_LIBCLC)
#define COUNT(counter, step) atomic_fetch_add_explicit((volatile atomic_uint *)(counter), step, memory_order_relaxed)
#else
#define COUNT(counter, step) __atomic_fetch_add(counter, step, __ATOMIC_RELAXED)
#endif

/* PoCL has one memory and cannot tell the spaces apart, so the reference run reads the answer from the word. */
#ifdef ASKS_THE_SPACE
#define SPACE_OF(pointer)                                                                                              \
  (to_global(pointer) ? IN_GLOBAL : to_local(pointer) ? IN_LOCAL : to_private(pointer) ? IN_PRIVATE : 3)
/* Inlined, its casts would fold into ones between two named spaces, which SPIR-V lacks. */
static __attribute__((noinline)) word read_in_its_space(word *pointer) {
  if (to_global(pointer))
    return *(global word *)pointer;
  return to_local(pointer) ? *(local word *)pointer : *(private word *)pointer;
}
#define READ_IN_ITS_SPACE(pointer) read_in_its_space(pointer)
#else
#define SPACE_OF(pointer) (*(pointer) & 3)
#define READ_IN_ITS_SPACE(pointer) (*(pointer))
#endif

/* Pointers reach these in a struct on the caller's stack, and as numbers. */
#define SMALL static __attribute__((noinline))
#define SMALL_HELPERS(n)                                                                                               \
  SMALL void put##n(struct pair *pair, word *pointer) { pair->pointer = pointer; }                                     \
  SMALL word *get##n(struct pair pair) { return pair.pointer; }                                                        \
  SMALL unsigned long swizzle##n(unsigned long number) { return number ^ 4; }

#define NOTE(value) (*hash = *hash * 31 + (word)(value))
#define BUMP(pointer, step) NOTE(*(pointer) += 4 * (step))
