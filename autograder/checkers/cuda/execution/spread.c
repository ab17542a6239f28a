/* Faults gather at the corners and edges of a grid, and the counts differ there. So each axis is
 * cut into two ends and a middle, and each of the up to 27 strata is sampled by itself. */
#include "spread.h"

#include "block.h"
#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/state/budget.h"
#include "generator.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    AXES = 3,
    PARTS = 3,
    STRATA = PARTS * PARTS * PARTS,
    END_BLOCKS = 2 /* The very last block is often a spare one. */
};

#define GOLDEN_SECTION 0.6180339887498949

struct stratum {
    uint64_t start[AXES];
    uint64_t length[AXES];
    uint64_t size;
    uint64_t unchecked;
    unsigned rank; /* So that the order of equal ones does not depend on qsort. */
};

/* gpu.picked, in rising order. */
static uint64_t *sorted;

static uint64_t start_of_part(uint64_t blocks, unsigned part)
{
    const uint64_t middle = MIN(END_BLOCKS, blocks);
    const uint64_t starts[] = {0, middle, blocks - MIN(END_BLOCKS, blocks - middle), blocks};
    return starts[part];
}

static unsigned rank_of(uint64_t number)
{
    unsigned rank = 0;
    for (unsigned axis = 0, weight = 1; axis < AXES; axis++, weight *= PARTS) {
        const uint64_t blocks = gpu.launch->grid[axis];
        const uint64_t index = number % blocks;
        rank +=
            weight * ((index >= start_of_part(blocks, 1)) + (index >= start_of_part(blocks, 2)));
        number /= blocks;
    }
    return rank;
}

static struct stratum make_stratum(unsigned rank)
{
    struct stratum stratum = {.size = 1, .rank = rank};
    for (unsigned axis = 0; axis < AXES; axis++, rank /= PARTS) {
        const uint64_t blocks = gpu.launch->grid[axis];
        stratum.start[axis] = start_of_part(blocks, rank % PARTS);
        stratum.length[axis] = start_of_part(blocks, rank % PARTS + 1) - stratum.start[axis];
        stratum.size *= stratum.length[axis];
    }
    stratum.unchecked = stratum.size;
    return stratum;
}

static uint64_t number_in(const struct stratum *stratum, uint64_t place)
{
    uint64_t number = 0;
    uint64_t weight = 1;
    for (unsigned axis = 0; axis < AXES; axis++) {
        number += weight * (stratum->start[axis] + place % stratum->length[axis]);
        place /= stratum->length[axis];
        weight *= gpu.launch->grid[axis];
    }
    return number;
}

static uint64_t greatest_divisor(uint64_t one, uint64_t other)
{
    return other == 0 ? one : greatest_divisor(other, one % other);
}

/* Steps of this length visit every place once, and are evenly spread wherever they stop. */
static uint64_t stride_for(uint64_t size)
{
    uint64_t stride = (uint64_t)((double)size * GOLDEN_SECTION);
    while (greatest_divisor(stride, size) != 1)
        stride++;
    return stride;
}

void spread_check_block(uint64_t number)
{
    const size_t count = gpu.picked_count++;
    gpu.picked = array_grow(gpu.picked, count, sizeof *gpu.picked);
    gpu.picked[count] = number;
    gpu.first_picked = gpu.block_serial + 1 - (uint32_t)count;
    block_check();
}

/* Checks one block, and more until budget.spent reaches `limit`. Each launch starts somewhere else,
 * so a loop of them covers more and more. */
static void check_stratum(const struct stratum *stratum, uint64_t first, uint64_t limit)
{
    const uint64_t stride = stride_for(stratum->size);
    uint64_t place = generator_mix((uint64_t)kernels_launches().count) % stratum->size;
    uint64_t checked = 0;
    counts_save();
    while (checked < stratum->unchecked && (checked == 0 || budget.spent < limit)) {
        const uint64_t number = number_in(stratum, place);
        place = (place + stride) % stratum->size;
        if (number >= first && number < gpu.blocks - 1) {
            spread_check_block(number);
            checked++;
        }
    }
    counts_scale((double)stratum->unchecked / (double)checked);
}

static int compare_strata(const void *left, const void *right)
{
    const struct stratum *one = left;
    const struct stratum *other = right;
    if (one->unchecked != other->unchecked)
        return one->unchecked < other->unchecked ? -1 : 1;
    return (int)other->rank - (int)one->rank;
}

static int compare_numbers(const void *left, const void *right)
{
    const uint64_t *one = left;
    const uint64_t *other = right;
    return (*one > *other) - (*one < *other);
}

/* Returns how many of them hold unchecked blocks. Those come last, in order of size. */
static unsigned make_strata(struct stratum strata[STRATA], uint64_t first)
{
    for (unsigned rank = 0; rank < STRATA; rank++)
        strata[rank] = make_stratum(rank);
    for (uint64_t number = 0; number < first; number++)
        strata[rank_of(number)].unchecked--;
    strata[rank_of(gpu.blocks - 1)].unchecked--;
    qsort(strata, STRATA, sizeof *strata, compare_strata);
    unsigned count = 0;
    for (unsigned i = 0; i < STRATA; i++)
        count += strata[i].unchecked > 0;
    return count;
}

/* What the small strata leave of their share goes to the large ones. If there is not enough for a
 * block of each, and the launch is not the first of its line, the whole grid is one. */
void spread_check(uint64_t first, uint64_t steps)
{
    struct stratum strata[STRATA];
    unsigned left = make_strata(strata, first);
    if (!budget.is_newcomer && steps < left * (budget.spent / (first + 1))) {
        left = 1;
        strata[STRATA - 1] = (struct stratum){.length = {gridDim.x, gridDim.y, gridDim.z},
                                              .size = gpu.blocks,
                                              .unchecked = gpu.blocks - first - 1};
    }
    for (const uint64_t limit = budget.spent + steps; left > 0; left--) {
        const uint64_t share = (limit - MIN(limit, budget.spent)) / left;
        check_stratum(&strata[STRATA - left], first, budget.spent + share);
    }
    sorted = resize_array(sorted, gpu.picked_count, sizeof *sorted);
    memcpy(sorted, gpu.picked, gpu.picked_count * sizeof *sorted);
    qsort(sorted, gpu.picked_count, sizeof *sorted, compare_numbers);
}

bool spread_holds(uint64_t number)
{
    return gpu.picked_count > 0 &&
           bsearch(&number, sorted, gpu.picked_count, sizeof *sorted, compare_numbers);
}
