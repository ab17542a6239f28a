/* Upper bounds, from the few blocks that run, on what all of them would have touched. */
#include "coverage.h"

#include <math.h>
#include <sys/param.h>

static struct sparse_array *newest;

/* A block that has used an atomic may have been told by it where to work. */
static bool has_ticket;
static bool launch_has_ticket;

void coverage_add(const char *name, const void *start, size_t size)
{
    struct sparse_array *array = resize_array(NULL, 1, sizeof *array);
    *array = (struct sparse_array){name, (uintptr_t)start, size, .older = newest};
    newest = array;
}

struct sparse_array *coverage_find(uintptr_t address)
{
    struct sparse_array *array = newest;
    while (array && address - array->start >= array->size)
        array = array->older;
    return array;
}

static void add(const struct sparse_array *array, struct coverage *coverage, size_t end,
                size_t size)
{
    coverage->reach = has_ticket ? array->size : MAX(coverage->reach, end);
    coverage->uses_of_last += gpu.lane && end == array->size;
    if (gpu.lane)
        coverage->in_block += size;
    else
        coverage->bytes += (double)size;
}

void coverage_access(uintptr_t address, size_t size, enum access access)
{
    has_ticket |= access_is_atomic(access);
    launch_has_ticket |= has_ticket;
    struct sparse_array *array = coverage_find(address);
    if (!array)
        return;
    const size_t end = address - array->start + size;
    if (end > array->size)
        fault_raise(FINDING_MEMORY, "Out of bounds. A copy goes up to byte %zu of the %zu of %s.\n",
                    end, array->size, array->name);
    if (!access_is_store(access))
        add(array, &array->reads, end, size);
    if (access_is_store(access) || access_is_atomic(access))
        add(array, &array->writes, end, size);
}

static void for_each(void (*act)(const struct sparse_array *, struct coverage *))
{
    for (struct sparse_array *array = newest; array; array = array->older) {
        act(array, &array->reads);
        act(array, &array->writes);
    }
    has_ticket = false;
}

static void end_block(const struct sparse_array *array, struct coverage *coverage)
{
    (void)array;
    coverage->in_busiest_block = MAX(coverage->in_busiest_block, coverage->in_block);
    coverage->busy_blocks += coverage->in_block > 0;
    coverage->is_last_busy |=
        coverage->in_block > 0 && gpu_block_number(gpu.block_serial) == gpu.blocks - 1;
    coverage->in_block = 0;
}

/* In a grid with many blocks to spare, those that reach furthest need not be among the sample.
 * If the last block has work, none is spare: idle ones before it have a negative index. */
static void end_launch(const struct sparse_array *array, struct coverage *coverage)
{
    coverage->bytes += (double)coverage->in_busiest_block * (double)gpu.blocks;
    if (coverage->busy_blocks > 0 && coverage->busy_blocks + 1 < gpu.blocks_to_run &&
        !coverage->is_last_busy)
        coverage->reach = array->size;
    coverage->in_busiest_block = coverage->busy_blocks = 0;
    coverage->is_last_busy = false;
}

static void give_up(const struct sparse_array *array, struct coverage *coverage)
{
    *coverage = (struct coverage){.bytes = INFINITY, .reach = array->size};
}

void coverage_add_gaps(unsigned count)
{
    for (struct sparse_array *array = newest; array; array = array->older)
        array->gaps += count;
}

void coverage_end_block(void)
{
    for_each(end_block);
}

void coverage_end_launch(void)
{
    for_each(end_launch);
    if (gpu.blocks_to_run < gpu.blocks)
        coverage_add_gaps(1 + launch_has_ticket);
    launch_has_ticket = false;
}

void coverage_give_up(void)
{
    for_each(give_up);
    coverage_add_gaps(2);
}
