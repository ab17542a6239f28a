/* Adds up what each instruction costs. */
#include "counts.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUCKETS = 4096
};

struct counted_site **counted_sites;
size_t counted_site_count;
static struct counted_site *buckets[BUCKETS];
static struct kernel_launches launches;
static struct kernel_launches saved_launches;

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

static bool has_conflict(const struct request *request, uint32_t lanes)
{
    uintptr_t words[BANKS];
    uint32_t used = 0;
    EACH_LANE (i, lanes) {
        const uintptr_t word = request->addresses[i] / BANK_BYTES;
        if ((used >> word % BANKS & 1) && words[word % BANKS] != word)
            return true;
        used |= 1U << word % BANKS;
        words[word % BANKS] = word;
    }
    return false;
}

/* Wide accesses are aligned, so those that share one bank share their first. */
unsigned request_turns(const struct request *request, uint32_t lanes)
{
    if (!has_conflict(request, lanes))
        return lanes != 0;
    uintptr_t words[WARP_SIZE];
    unsigned char wanted[BANKS] = {0};
    unsigned turns = 0;
    for (size_t i = request_units(request, lanes, BANK_BYTES, words); i-- > 0;)
        if (++wanted[words[i] % BANKS] > turns)
            turns++;
    return turns;
}

static struct counted_site *site_of(const struct instruction *instruction)
{
    const code_t code = instruction->key.code;
    struct counted_site **link = &buckets[code % BUCKETS];
    while (*link && ((*link)->code != code || (*link)->kernel_code != gpu.kernel_code))
        link = &(*link)->next;
    if (!*link) {
        *link = resize_array(NULL, 1, sizeof **link);
        **link = (struct counted_site){code, gpu.kernel, .kernel_code = gpu.kernel_code};
        counted_sites = resize_array(counted_sites, counted_site_count + 1, sizeof(void *));
        counted_sites[counted_site_count++] = *link;
    }
    return *link;
}

static void record_cost(struct counted_site *site, long cost, const struct request *request,
                        unsigned warp)
{
    const bool comes_first =
        site->worst_if_early >= gpu.first_serial &&
        gpu_block_number(site->worst_if_early) > gpu_block_number(gpu.block_serial);
    if (cost + comes_first <= site->worst_cost)
        return;
    site->worst_if_early = gpu.is_early ? gpu.block_serial : 0;
    free(site->worst_warp);
    site->worst_warp = text_format("warp %u of %s", warp, describe_block(gpu.block_serial));
    site->worst_cost = cost;
    site->worst = *request;
}

void counts_step(const struct instruction *instruction, bool splits)
{
    struct counted_site *site = site_of(instruction);
    const int lanes =
        instruction->active == UINT32_MAX ? WARP_SIZE : __builtin_popcount(instruction->active);
    site->counts.steps++;
    site->counts.lane_steps += lanes;
    site->counts.splits += splits;
    if (WARP_SIZE - lanes + (site->worst_if_early > 0) > site->worst_cost)
        record_cost(site, WARP_SIZE - lanes, &(struct request){.active = instruction->active},
                    instruction->warp);
}

/* Each of these returns the request's waste. */
static long count_global(struct traffic *traffic, const struct request *request)
{
    uintptr_t units[WARP_SIZE];
    const size_t sectors = request_units(request, request->active, SECTOR_BYTES, units);
    const size_t bytes =
        request_units(request, request->active, request->size, units) * request->size;
    traffic->requests++;
    traffic->sectors += (long)sectors;
    traffic->bytes += (long)bytes;
    return (long)(sectors * SECTOR_BYTES - bytes);
}

static long count_shared(struct kernel_counts *counts, const struct request *request)
{
    const unsigned group = request_group(request);
    long conflicts = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += group) {
        const long turns = request_turns(request, request->active & lanes_from(first, group));
        counts->wavefronts += turns;
        conflicts += turns > 1 ? turns - 1 : 0;
    }
    counts->shared_requests++;
    counts->bank_conflicts += conflicts;
    return conflicts;
}

/* A struct moves in pieces. Its alignment is not known here, so one of an odd size or place is
 * taken to move word by word. */
static size_t piece_of(const struct instruction *instruction, size_t size)
{
    uintptr_t bits = size;
    EACH_LANE (i, instruction->active)
        bits |= instruction->addresses[i];
    const size_t aligned = bits & -bits;
    if (size <= MAX_ACCESS_BYTES || aligned <= BANK_BYTES)
        return aligned;
    return BANK_BYTES;
}

void counts_request(const struct instruction *instruction)
{
    struct counted_site *site = site_of(instruction);
    const enum event_kind kind = instruction->key.kind;
    if (kind == EVENT_ATOMIC) {
        site->counts.atomics += __builtin_popcount(instruction->active);
        return;
    }
    const size_t size = instruction->key.size;
    struct request request = {instruction->active, piece_of(instruction, size), {0}};
    for (size_t offset = 0; offset < size; offset += request.size) {
        EACH_LANE (i, request.active)
            request.addresses[i] = instruction->addresses[i] + offset;
        const long waste = kind == EVENT_LOAD    ? count_global(&site->counts.loads, &request)
                           : kind == EVENT_STORE ? count_global(&site->counts.stores, &request)
                                                 : count_shared(&site->counts, &request);
        record_cost(site, waste, &request, instruction->warp);
    }
}

void counts_end_block(void)
{
    uint32_t busy_warps = 0;
    for (unsigned i = 0; i < gpu.threads; i++) {
        busy_warps |= (uint32_t)(gpu.lanes[i].accesses > 0) << i / WARP_SIZE;
        if (gpu.lanes[i].accesses > launches.most_accesses)
            launches.most_accesses = gpu.lanes[i].accesses;
    }
    launches.idle_warps +=
        (gpu.threads + WARP_SIZE - 1) / WARP_SIZE - __builtin_popcount(busy_warps);
}

void counts_end_launch(void)
{
    launches.count++;
    launches.blocks = (long)gpu.blocks;
    launches.threads_in_block = gpu.threads;
    launches.shared_bytes = (long)gpu.shared_bytes;
}

void counts_save(void)
{
    saved_launches = launches;
    for (size_t i = 0; i < counted_site_count; i++)
        counted_sites[i]->saved = counted_sites[i]->counts;
}

void counts_restore(void)
{
    launches = saved_launches;
    for (size_t i = 0; i < counted_site_count; i++)
        counted_sites[i]->counts = counted_sites[i]->saved;
}

static void add_traffic(struct traffic *sum, const struct traffic *more)
{
    sum->requests += more->requests;
    sum->sectors += more->sectors;
    sum->bytes += more->bytes;
}

void counts_add(struct kernel_counts *sum, const struct kernel_counts *more)
{
    add_traffic(&sum->loads, &more->loads);
    add_traffic(&sum->stores, &more->stores);
    sum->shared_requests += more->shared_requests;
    sum->wavefronts += more->wavefronts;
    sum->bank_conflicts += more->bank_conflicts;
    sum->atomics += more->atomics;
    sum->steps += more->steps;
    sum->lane_steps += more->lane_steps;
    sum->splits += more->splits;
}

struct kernel_counts kernels_counts(void)
{
    struct kernel_counts sum = {0};
    for (size_t i = 0; i < counted_site_count; i++)
        counts_add(&sum, &counted_sites[i]->counts);
    return sum;
}

struct kernel_launches kernels_launches(void)
{
    return launches;
}

void kernels_reset(void)
{
    for (; counted_site_count > 0; counted_site_count--) {
        free(counted_sites[counted_site_count - 1]->worst_warp);
        free(counted_sites[counted_site_count - 1]);
    }
    memset(buckets, 0, sizeof buckets);
    launches = (struct kernel_launches){0};
}
