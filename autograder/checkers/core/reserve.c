/* Reserving address space. */
#include "reserve.h"

#include "lib/channel.h"

#include <err.h>
#include <stdint.h>
#include <sys/mman.h>

/* Asking for the same addresses each time makes a program that hashes pointers repeatable. */
static uintptr_t next_address = (uintptr_t)1 << 37;

static void *map_zeroes(void *wanted, size_t bytes)
{
    return mmap(wanted, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                -1, 0);
}

void *reserve_with_room(size_t bytes, size_t room)
{
    const size_t rounding = (size_t)1 << 16;
    void *memory = map_zeroes((void *)next_address, bytes);
    if (memory == MAP_FAILED)
        err(2, "the checker cannot reserve %zu KiB of addresses", bytes >> 10);
    next_address += (room / rounding + 2) * rounding;
    return memory;
}

void *reserve_memory(size_t bytes)
{
    return reserve_with_room(bytes, bytes);
}

void *reserve_for_test(void *start, size_t bytes)
{
    void *memory = map_zeroes(start, bytes);
    if (memory == MAP_FAILED || (start && memory != start)) {
        channel_report(FINDING_NOT_RUN,
                       "This test reserves many GiB of addresses, which it never fills, and this "
                       "machine refuses.\nRaise the limit that `ulimit -v` shows, or allow "
                       "overcommit.\n");
        errx(2, "the checker cannot reserve %zu KiB more of addresses", bytes >> 10);
    }
    return memory;
}
