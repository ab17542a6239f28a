/* What sampling.h offers a test. */
#include "checkers/cuda/sampling.h"

#include "checkers/core/huge.h"
#include "checkers/cuda/state/coverage.h"
#include "checkers/cuda/state/regions.h"
#include "errors.h"

/* For each call under test. */
enum {
    MAX_STEPS = 4000000,
    MAX_HOST_ACCESSES = 10000000
};

/* An array so large that an offset of 32 bits stays in its first half. */
#define PAST_32_BITS ((size_t)1 << 33)

void *sampling_array(const char *name, size_t bytes, enum sampling_memory memory)
{
    gpu.is_sampling = true;
    gpu.sampling_steps = MAX_STEPS;
    if (!gpu.is_program)
        huge_pass_after(MAX_HOST_ACCESSES);
    void *array;
    if (memory == SAMPLING_PAGEABLE) {
        array = huge_array(bytes);
    } else {
        const enum labkit_space space = memory == SAMPLING_PINNED ? LABKIT_PINNED : LABKIT_GLOBAL;
        struct region *region = regions_allocate(space, bytes, CALLER);
        region->name = name;
        array = (void *)region->block.start;
    }
    coverage_add(name, array, bytes);
    return array;
}

void sampling_allow_steps(long steps)
{
    gpu.sampling_steps = steps;
}

static void expect_covered(const void *start, bool writes)
{
    if (unnoticed_launch.length > 0)
        fault_raise(FINDING_MISUSE, "%s", unnoticed_launch.bytes);
    if (failed_launch.length > 0)
        fault_raise(FINDING_MISUSE, "Failed launch. %s", failed_launch.bytes);
    const struct sparse_array *array = coverage_find((uintptr_t)start);
    if (!array)
        fault_raise(FINDING_MISUSE,
                    "The test asks about an array that is not from sampling_array.\n");
    const struct coverage *coverage = writes ? &array->writes : &array->reads;
    const char *verb = writes ? "write" : "read";
    if (coverage->bytes < (double)array->size)
        fault_raise(
            FINDING_CHECK,
            "Its kernels and copies %s at most %.0f of the %zu bytes of %s.\nHas a count, a "
            "size or an index overflowed its type? Is the grid too small, with no loop to "
            "make up for that?\n",
            verb, coverage->bytes, array->size, array->name);
    if (array->size >= PAST_32_BITS && coverage->reach <= array->size / 2)
        fault_raise(
            FINDING_CHECK,
            "Blocks from all over the grid %s only within the first %zu of the %zu bytes of "
            "%s.\nHas an index overflowed? blockIdx.x * blockDim.x has 32 bits, unless one "
            "of them is cast to size_t first.\n",
            verb, coverage->reach, array->size, array->name);
}

bool sampling_carried_last(const void *start)
{
    const struct sparse_array *array = coverage_find((uintptr_t)start);
    return array && array->reads.uses_of_last == 1 && array->gaps <= 1;
}

void sampling_expect_read(const void *array)
{
    expect_covered(array, false);
}

void sampling_expect_written(const void *array)
{
    expect_covered(array, true);
}
