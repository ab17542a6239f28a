/* Sparse arrays, and the countdown that ends a test on one. */
#include "huge.h"

#include "fast_forward.h"
#include "leaks.h"
#include "reserve.h"

#include <sys/mman.h>

enum {
    ACCESSES_TO_SKIP_AHEAD = 20000
};

long huge_accesses_left;
void (*huge_finish)(void);

void *huge_array(size_t bytes)
{
    void *array = reserve_for_test(NULL, bytes);
    madvise(array, bytes, MADV_NOHUGEPAGE);
    return array;
}

void huge_pass_after(long accesses)
{
    if (leaks_fail_tests && accesses > 0)
        leaks_check(0);
    huge_accesses_left = accesses;
}

static void finish_or_skip_ahead(void)
{
    if (fast_forward_start(huge_finish))
        huge_accesses_left = ACCESSES_TO_SKIP_AHEAD;
    else
        huge_finish();
}

/* Of several real threads, one finishes. */
void huge_spend(size_t accesses)
{
    const long before = __atomic_fetch_sub(&huge_accesses_left, (long)accesses, __ATOMIC_RELAXED);
    if (before > 0 && (size_t)before <= accesses)
        finish_or_skip_ahead();
}
