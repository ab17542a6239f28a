/* What only the tests under the plain and portable checkers try: reads just outside an array, long
 * arrays, and a count that no int holds. */
#ifndef RESULTS_H
#define RESULTS_H

#include "checkers/core/huge.h"
#include "checkers/core/shadow.h"
#include "trial.h"

enum {
    LONGEST_COUNT = 140003,
    TRAP_DEPTH_BYTES = 16 << 20
};

/* In an int or an unsigned, this is 10. */
#define HUGE_COUNT (((size_t)1 << 32) + 10)

/* An aligned vector never crosses into a guard page, so have the checker watch the margins. It
 * works in steps of 8 bytes, and may miss the one float before an array. */
static inline void forbid_margins(bool on)
{
    for (const struct array *array = arrays; array < arrays + ARRAYS; array++) {
        if (!array->data)
            continue;
        const uintptr_t start = (uintptr_t)array->data / GRANULE_BYTES * GRANULE_BYTES;
        const uintptr_t end = (uintptr_t)(array->data + array->count);
        const uintptr_t low = start - MARGIN_FLOATS * sizeof(float);
        const uintptr_t high = end / GRANULE_BYTES * GRANULE_BYTES + MARGIN_FLOATS * sizeof(float);
        if (on) {
            shadow_poison(low, start, POISON_GLOBAL);
            shadow_poison(end, high, POISON_GLOBAL);
        } else {
            shadow_clear(low, start);
            shadow_clear(end, high);
        }
    }
}

static inline void try_between_margins(const struct kernel *kernel, size_t count)
{
    for (enum placement placement = STAGGERED; placement <= ALL_OFF_BY_ONE; placement++) {
        struct trial trial = trial_start(kernel, count, placement);
        check_trying(
            "%s, at addresses that are not aligned. No float outside an array may be read, "
            "even to be thrown away",
            activity);
        forbid_margins(true);
        kernel->call(&trial);
        forbid_margins(false);
        check_trying("%s", activity);
        trial_finish(kernel, &trial);
    }
}

static inline void try_results(const struct kernel *kernel)
{
    try_awkward_counts(kernel);
    try_count(kernel, measured_count());
    try_count(kernel, LONGEST_COUNT);
    for (size_t count = 0; count <= 72; count++)
        try_between_margins(kernel, count);
    try_between_margins(kernel, measured_count());
}

/* Two stretches of each huge array that may not be touched. */
static char *traps[ARRAYS][2];

static inline void pass_if_trapped(int number, siginfo_t *fault, void *context)
{
    for (int i = 0; i < ARRAYS; i++)
        for (int end = 0; end < 2; end++)
            if (traps[i][end] && (uintptr_t)fault->si_addr - (uintptr_t)traps[i][end] < GUARD_BYTES)
                huge_finish();
    explain_fault(number, fault, context);
}

/* HUGE_COUNT zeroes, not aligned. The checker cannot count masked loads and stores, so a call that
 * makes no others passes by reaching a trap, some way in from either end. */
static inline float *huge_floats(int index)
{
    const size_t bytes = (HUGE_COUNT + MARGIN_FLOATS) * sizeof(float);
    char *block = huge_array(bytes);
    traps[index][0] = block + TRAP_DEPTH_BYTES;
    traps[index][1] = block + bytes / GUARD_BYTES * GUARD_BYTES - TRAP_DEPTH_BYTES;
    const struct sigaction action = {.sa_sigaction = pass_if_trapped,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    CHECK(mprotect(traps[index][0], GUARD_BYTES, PROT_NONE) == 0 &&
              mprotect(traps[index][1], GUARD_BYTES, PROT_NONE) == 0 &&
              sigaction(SIGSEGV, &action, NULL) == 0,
          "the test cannot watch its arrays");
    return (float *)block + 1 + 2L * index;
}

/* The call could never finish, so this comes last: the test passes once it is well under way. */
static inline void try_huge_call(void (*call)(void *), void *argument)
{
    huge_pass_after(200000);
    call(argument);
    CHECK(false,
          "It returned long before it could have finished. Does a count pass through an int?");
}

static inline void try_huge_count(const struct kernel *kernel)
{
    start_activity("calling %s on %zu floats", kernel->name, HUGE_COUNT);
    struct trial trial = {.count = HUGE_COUNT,
                          .inputs = {huge_floats(0), huge_floats(1)},
                          .output = huge_floats(OUTPUT),
                          .limit = -1};
    try_huge_call(kernel->call, &trial);
}

#endif
