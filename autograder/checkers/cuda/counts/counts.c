/* Adds up what each instruction costs. */
#include "counts.h"

#include "checkers/cuda/state/regions.h"
#include "lib/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    BUCKETS = 4096
};

#define MAX_COUNT 1e15 /* So that no sum of estimates overflows. */

struct counted_site **counted_sites;
size_t counted_site_count;
static struct counted_site *buckets[BUCKETS];
static struct kernel_launches launches;
static struct kernel_launches saved_launches;
static long block_sectors; /* Loaded so far by the block that is running. */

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

static struct counted_site *site_at(code_t code)
{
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

static bool may_be_worst(const struct counted_site *site, long cost)
{
    return cost > site->worst_cost ||
           (cost == site->worst_cost && site->worst_if_early >= gpu.first_serial &&
            site->worst_if_early != gpu.block_serial);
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
    snprintf(site->worst_warp, sizeof site->worst_warp, "warp %u of %s", warp,
             describe_block(gpu.block_serial));
    site->worst_cost = cost;
    site->worst = *request;
}

static void keep_costlier(struct costliest_request *kept, const struct costliest_request *other)
{
    const int units = other->cost.units - kept->cost.units;
    const int lanes =
        __builtin_popcount(other->request.active) - __builtin_popcount(kept->request.active);
    if (kept->request.active == 0 || units > 0 ||
        (units == 0 && (lanes > 0 || (lanes == 0 && other->block < kept->block))))
        *kept = *other;
}

static void keep_for_picture(struct counted_site *site, const struct instruction *instruction,
                             const struct request *request, struct request_cost cost)
{
    if (site->costliest.request.active == 0 || cost.units >= site->costliest.cost.units)
        keep_costlier(&site->costliest, &(struct costliest_request){
                                            *request, cost, instruction->key.kind,
                                            instruction->warp, gpu_block_number(gpu.block_serial)});
}

__attribute__((noinline)) static void keep_atomic(struct counted_site *site,
                                                  const struct instruction *instruction)
{
    struct request request = {instruction->active, instruction->key.size, {0}};
    memcpy(request.addresses, instruction->addresses, sizeof request.addresses);
    uintptr_t places[WARP_SIZE];
    const int repeats = __builtin_popcount(request.active) -
                        (int)request_units(&request, request.active, 1, places);
    keep_for_picture(site, instruction, &request, (struct request_cost){repeats, 0});
}

void counts_step(const struct instruction *instruction, bool splits)
{
    struct counted_site *site = site_at(instruction->key.code);
    const int lanes =
        instruction->active == UINT32_MAX ? WARP_SIZE : __builtin_popcount(instruction->active);
    gpu.ticks[instruction->warp]++;
    site->counts.steps++;
    site->counts.lane_steps += lanes;
    site->counts.splits += splits;
    if (may_be_worst(site, WARP_SIZE - lanes))
        record_cost(site, WARP_SIZE - lanes, &(struct request){.active = instruction->active},
                    instruction->warp);
}

static struct request_cost cost_in_global(const struct request *request)
{
    uintptr_t units[WARP_SIZE];
    const size_t sectors = request_units(request, request->active, SECTOR_BYTES, units);
    const size_t bytes =
        request_units(request, request->active, request->size, units) * request->size;
    return (struct request_cost){(int)sectors, (int)(sectors * SECTOR_BYTES - bytes)};
}

static struct request_cost cost_in_shared(const struct request *request)
{
    const unsigned group = request_group(request);
    struct request_cost cost = {0};
    for (unsigned first = 0; first < WARP_SIZE; first += group) {
        const int turns = (int)request_turns(request, request->active & lanes_from(first, group));
        cost.units += turns;
        cost.waste += turns > 1 ? turns - 1 : 0;
    }
    return cost;
}

static void add_request(struct kernel_counts *counts, enum event_kind kind,
                        struct request_cost cost)
{
    if (kind == EVENT_LOAD || kind == EVENT_STORE) {
        struct traffic *traffic = kind == EVENT_LOAD ? &counts->loads : &counts->stores;
        traffic->requests++;
        traffic->sectors += cost.units;
        block_sectors += kind == EVENT_LOAD ? cost.units : 0;
        traffic->bytes += cost.units * SECTOR_BYTES - cost.waste;
    } else {
        counts->shared_requests++;
        counts->wavefronts += cost.units;
        counts->bank_conflicts += cost.waste;
    }
}

/* Makes the pattern that of the instruction, and forgets its costs if it was another. */
static void match_pattern(struct pattern *restrict pattern,
                          const struct instruction *restrict instruction)
{
    const uintptr_t start = instruction->addresses[0];
    uintptr_t differences =
        (pattern->key ^ instruction->key.order) | (pattern->active ^ instruction->active);
#pragma GCC unroll 16
    for (unsigned i = 0; i < WARP_SIZE; i++)
        differences |= (instruction->addresses[i] - start) ^ pattern->offsets[i];
    if (differences == 0)
        return;
    pattern->key = instruction->key.order;
    pattern->active = instruction->active;
    pattern->known = 0;
    for (unsigned i = 0; i < WARP_SIZE; i++)
        pattern->offsets[i] = instruction->addresses[i] - start;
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

__attribute__((noinline)) static void count_pieces(struct counted_site *site,
                                                   const struct instruction *instruction)
{
    const enum event_kind kind = instruction->key.kind;
    const size_t size = instruction->key.size;
    struct request request = {instruction->active, piece_of(instruction, size), {0}};
    for (size_t offset = 0; offset < size; offset += request.size) {
        EACH_LANE (i, request.active)
            request.addresses[i] = instruction->addresses[i] + offset;
        const struct request_cost cost = kind == EVENT_LOAD || kind == EVENT_STORE
                                             ? cost_in_global(&request)
                                             : cost_in_shared(&request);
        add_request(&site->counts, kind, cost);
        record_cost(site, cost.waste, &request, instruction->warp);
        if (trace_wanted)
            keep_for_picture(site, instruction, &request, cost);
        if (request.size == size) {
            site->pattern.costs[instruction->addresses[0] % SECTOR_BYTES] = cost;
            site->pattern.known |= 1U << instruction->addresses[0] % SECTOR_BYTES;
        }
    }
}

void counts_request(const struct instruction *instruction)
{
    struct counted_site *site = site_at(instruction->key.code);
    if (instruction->key.kind == EVENT_ATOMIC) {
        site->counts.atomics += __builtin_popcount(instruction->active);
        if (trace_wanted)
            keep_atomic(site, instruction);
        return;
    }
    match_pattern(&site->pattern, instruction);
    const unsigned start = instruction->addresses[0] % SECTOR_BYTES;
    const struct request_cost cost = site->pattern.costs[start];
    if (site->pattern.known >> start & 1 && !may_be_worst(site, cost.waste))
        add_request(&site->counts, instruction->key.kind, cost);
    else
        count_pieces(site, instruction);
}

void counts_end_block(void)
{
    uint32_t busy_warps = 0;
    for (unsigned i = 0; i < gpu.threads; i++) {
        busy_warps |= (uint32_t)(gpu.lanes[i].accesses > 0) << i / WARP_SIZE;
        if (gpu.lanes[i].accesses > launches.most_accesses)
            launches.most_accesses = gpu.lanes[i].accesses;
    }
    launches.ticks += gpu_ticks();
    launches.most_sectors = MAX(launches.most_sectors, block_sectors);
    block_sectors = 0;
    launches.idle_warps +=
        (gpu.threads + WARP_SIZE - 1) / WARP_SIZE - __builtin_popcount(busy_warps);
    /* The picture sees only requests whose cost is unknown, and prefers an earlier block's. */
    for (size_t i = 0; trace_wanted && gpu.is_early && i < counted_site_count; i++)
        counted_sites[i]->pattern.known = 0;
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
    block_sectors = 0;
    for (size_t i = 0; i < counted_site_count; i++)
        counted_sites[i]->counts = counted_sites[i]->saved;
}

/* Every member is a long. */
union count_list {
    struct kernel_counts named;
    long all[sizeof(struct kernel_counts) / sizeof(long)];
};

void counts_add(struct kernel_counts *sum, const struct kernel_counts *more)
{
    union count_list list = {*sum};
    const union count_list added = {*more};
    for (size_t i = 0; i < sizeof list.all / sizeof *list.all; i++)
        list.all[i] += added.all[i];
    *sum = list.named;
}

static struct kernel_counts scaled_gain(const struct counted_site *site, double factor)
{
    union count_list list = {site->counts};
    const union count_list saved = {site->saved};
    for (size_t i = 0; i < sizeof list.all / sizeof *list.all; i++)
        list.all[i] = (long)MIN((double)(list.all[i] - saved.all[i]) * factor + 0.5, MAX_COUNT);
    return list.named;
}

void counts_scale(double factor)
{
    for (size_t i = 0; factor > 1 && i < counted_site_count; i++) {
        struct counted_site *site = counted_sites[i];
        const struct kernel_counts gain = scaled_gain(site, factor - 1);
        counts_add(&site->counts, &gain);
        site->is_scaled |= site->kernel_code == gpu.kernel_code;
    }
}

void counts_merge(const struct counted_site *other)
{
    if (other->kernel_code != gpu.kernel_code)
        return;
    struct counted_site *site = site_at(other->code);
    const struct kernel_counts gain = scaled_gain(other, 1);
    counts_add(&site->counts, &gain);
    if (other->costliest.request.active != 0)
        keep_costlier(&site->costliest, &other->costliest);
    const bool comes_first = site->worst_if_early >= gpu.first_serial && other->worst_if_early == 0;
    if (other->worst_cost + comes_first > site->worst_cost) {
        site->worst_cost = other->worst_cost;
        site->worst_if_early = other->worst_if_early;
        site->worst = other->worst;
        memcpy(site->worst_warp, other->worst_warp, sizeof site->worst_warp);
    }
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
    struct kernel_launches all = launches;
    for (const struct region *region = regions_next(NULL); region; region = regions_next(region))
        if (region_is_variable(region) && region->space != LABKIT_SHARED &&
            region->written_in_launch > 0)
            all.variable_bytes += (long)region->block.size;
    return all;
}

void kernels_reset(void)
{
    for (; counted_site_count > 0; counted_site_count--)
        free(counted_sites[counted_site_count - 1]);
    memset(buckets, 0, sizeof buckets);
    launches = (struct kernel_launches){0};
}

/* A variable lies between two of its frame's gaps. What follows a frame's end is no variable. */
void counts_note_stack(uintptr_t start, uintptr_t end)
{
    if ((long)(end - start) <= launches.stack_bytes)
        return;
    launches.stack_bytes = (long)(end - start);
    uintptr_t variable = 0;
    for (uintptr_t address = start; address < end; address += GRANULE_BYTES) {
        const uint8_t poison = (uint8_t)shadow_read(address);
        if (variable != 0 && (poison == POISON_FRAME_GAP || poison == POISON_FRAME_END))
            launches.largest_local = MAX(launches.largest_local, (long)(address - variable));
        if (poison == POISON_FRAME_START || poison == POISON_FRAME_GAP)
            variable = address + GRANULE_BYTES;
        else if (poison == POISON_FRAME_END)
            variable = 0;
    }
}
