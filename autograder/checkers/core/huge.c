/* Sparse arrays, and the countdown that ends a test on one. */
#include "huge.h"

#include "fast_forward.h"
#include "fault.h"
#include "leaks.h"
#include "reserve.h"

#include <stdint.h>
#include <sys/mman.h>
#include <sys/param.h>

enum {
    ACCESSES_TO_SKIP_AHEAD = 200000,
    MAX_WATCHED_ARRAYS = 8,
    ORDINARY_OVERRUN_BYTES = 1 << 20 /* A whole number of pages. */
};

/* As far back as an int can index doubles. */
#define MAX_GAP_BYTES (((size_t)1 << 34) + ORDINARY_OVERRUN_BYTES)

/* The unused addresses before the latest arrays. */
static struct {
    uintptr_t start;
    size_t bytes;
} gaps[MAX_WATCHED_ARRAYS];
static size_t array_count;

long huge_accesses_left;
void (*huge_finish)(void);

void *huge_array(size_t bytes)
{
    const size_t gap = MIN(roundup(bytes + 1, ORDINARY_OVERRUN_BYTES), MAX_GAP_BYTES);
    char *start = reserve_for_test(NULL, gap + bytes);
    madvise(start, gap + bytes, MADV_NOHUGEPAGE);
    gaps[array_count % MAX_WATCHED_ARRAYS].start = (uintptr_t)start;
    gaps[array_count++ % MAX_WATCHED_ARRAYS].bytes = gap;
    return start + gap;
}

void huge_check_address(const void *address, const void *caller)
{
    for (size_t i = 0; i < MIN(array_count, MAX_WATCHED_ARRAYS); i++) {
        const size_t offset = (uintptr_t)address - gaps[i].start;
        if (offset >= gaps[i].bytes - ORDINARY_OVERRUN_BYTES)
            continue;
        fast_forward_note_negative_index();
        fault_raise_as(
            FINDING_MEMORY, (uintptr_t)caller,
            "Out of bounds. This line goes %zu bytes before the start of a huge "
            "array:\n%sIs an index an int, which has wrapped round to a negative number?\n",
            gaps[i].bytes - offset, fault_line(caller));
    }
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
