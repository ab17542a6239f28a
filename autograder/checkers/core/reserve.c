/* Reserving address space. */
#include "reserve.h"

#include <err.h>
#include <stdint.h>
#include <sys/mman.h>

void *reserve_memory(size_t bytes)
{
    /* Asking for the same addresses each time makes a program that hashes pointers repeatable. */
    static uintptr_t next = (uintptr_t)1 << 37;
    const size_t rounding = (size_t)1 << 16;
    void *memory = mmap((void *)next, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        err(2, "the checker cannot reserve %zu KiB of addresses", bytes >> 10);
    next += (bytes / rounding + 2) * rounding;
    return memory;
}
