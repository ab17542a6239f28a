/* Sectors and banks. */
#include "hardware.h"

#include <string.h>

size_t request_units(const struct request *request, uint32_t lanes, size_t unit, uintptr_t *units)
{
    const int shift = __builtin_ctzll(unit);
    size_t count = 0;
    EACH_LANE (i, lanes) {
        const uintptr_t value = request->addresses[i] >> shift;
        size_t place = count;
        while (place > 0 && units[place - 1] > value)
            place--;
        if (place > 0 && units[place - 1] == value)
            continue;
        if (place < count)
            memmove(units + place + 1, units + place, (count - place) * sizeof *units);
        units[place] = value;
        count++;
    }
    return count;
}

static bool partners_agree(const struct request *request, unsigned distance)
{
    EACH_LANE (i, request->active)
        if ((request->active >> (i ^ distance) & 1) &&
            request->addresses[i] != request->addresses[i ^ distance])
            return false;
    return true;
}

/* A turn delivers 128 bytes. Twice as many lanes fit if they ask in pairs. */
unsigned request_group(const struct request *request)
{
    if (request->size <= BANK_BYTES)
        return WARP_SIZE;
    const unsigned lanes = (unsigned)((size_t)BANKS * BANK_BYTES / request->size);
    return partners_agree(request, 1) || partners_agree(request, 2) ? 2 * lanes : lanes;
}

/* Wide accesses are aligned, so those that share one bank share their first. */
unsigned request_turns(const struct request *request, uint32_t lanes)
{
    uintptr_t words[WARP_SIZE];
    unsigned char wanted[BANKS] = {0};
    unsigned turns = 0;
    for (size_t i = request_units(request, lanes, BANK_BYTES, words); i-- > 0;)
        if (++wanted[words[i] % BANKS] > turns)
            turns++;
    return turns;
}
