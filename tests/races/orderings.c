/* Tells Helgrind how Rust's locks and channels order the threads, which it cannot see for itself. */
#include <valgrind/helgrind.h>

/* The library has one of each. */
static char Channel, Lock;

/* Each of these functions takes at most three words, and gives at most one. In a name, `Za` stands for any text. */
#define WRAP(Name, Before, After)                                                                                      \
  long I_WRAP_SONAME_FNNAME_ZZ(NONE, Name)(long A, long B, long C) {                                                   \
    long Result;                                                                                                       \
    OrigFn Original;                                                                                                   \
    VALGRIND_GET_ORIG_FN(Original);                                                                                    \
    Before;                                                                                                            \
    CALL_FN_W_WWW(Result, Original, A, B, C);                                                                          \
    After;                                                                                                             \
    return Result;                                                                                                     \
  }

WRAP(Za4mpscZaSenderZa4sendZa, ANNOTATE_HAPPENS_BEFORE(&Channel), )
WRAP(Za4mpscZaReceiverZarecvZa, , ANNOTATE_HAPPENS_AFTER(&Channel))
WRAP(Za5mutex5futex5Mutex4lockZa, , ANNOTATE_HAPPENS_AFTER(&Lock))
WRAP(Za5mutex5futex5Mutex6unlockZa, ANNOTATE_HAPPENS_BEFORE(&Lock), )
