/* Draws what one warp did at the costliest line. */
#include "counts.h"

enum {
    MAX_ROWS = 4,
    WORDS_IN_SECTOR = SECTOR_BYTES / BANK_BYTES
};

static long cost_of(const struct kernel_counts *counts, enum kernel_cost cost)
{
    if (cost == BANK_CONFLICTS)
        return counts->bank_conflicts;
    if (cost == IDLE_LANES)
        return counts->steps * WARP_SIZE - counts->lane_steps;
    return (counts->loads.sectors + counts->stores.sectors) * SECTOR_BYTES - counts->loads.bytes -
           counts->stores.bytes;
}

/* Those that use any of that word. */
static uint32_t lanes_at(const struct request *request, uintptr_t word)
{
    uint32_t lanes = 0;
    EACH_LANE (i, request->active) {
        const uintptr_t address = request->addresses[i];
        if (address / BANK_BYTES <= word && word <= (address + request->size - 1) / BANK_BYTES)
            lanes |= 1U << i;
    }
    return lanes;
}

static void draw_sectors(struct text *text, const struct counted_site *site)
{
    const struct request *request = &site->worst;
    uintptr_t sectors[WARP_SIZE];
    const size_t count = request_units(request, request->active, SECTOR_BYTES, sectors);
    const long bytes = (long)count * SECTOR_BYTES - site->worst_cost;
    text_printf(text,
                "There, %s moves %zu sector%s to %s %ld byte%s. Each row is a\n"
                "32-byte sector, with the lane that uses each 4 bytes:\n",
                site->worst_warp, count, count == 1 ? "" : "s",
                site->counts.stores.requests > 0 ? "store" : "load", bytes, bytes == 1 ? "" : "s");
    for (size_t row = 0; row < count && row < MAX_ROWS + (count == MAX_ROWS + 1); row++) {
        text_printf(text, "  sector %+6ld  [", (long)(sectors[row] - sectors[0]));
        for (uintptr_t word = 0; word < WORDS_IN_SECTOR; word++) {
            const uint32_t lanes = lanes_at(request, sectors[row] * WORDS_IN_SECTOR + word);
            if (lanes)
                text_printf(text, " %2d", __builtin_ctz(lanes));
            else
                text_add(text, "  .");
        }
        text_add(text, " ]\n");
    }
    if (count > MAX_ROWS + 1)
        text_printf(text, "  and %zu more\n", count - MAX_ROWS);
}

static uint32_t slowest_group(const struct request *request)
{
    const unsigned size = request_group(request);
    uint32_t slowest = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += size) {
        const uint32_t lanes = request->active & lanes_from(first, size);
        if (request_turns(request, lanes) > request_turns(request, slowest))
            slowest = lanes;
    }
    return slowest;
}

static void draw_banks(struct text *text, const struct counted_site *site)
{
    const struct request *request = &site->worst;
    const uint32_t group = slowest_group(request);
    uintptr_t words[WARP_SIZE];
    const size_t count = request_units(request, group, BANK_BYTES, words);
    text_printf(text,
                "There, %s needs %u turns, since a bank serves one word a turn.\n"
                "Each row is a bank, with a lane for each different word asked of it:\n",
                site->worst_warp, request_turns(request, group));
    unsigned rows = 0;
    for (unsigned bank = 0; bank < BANKS; bank++) {
        struct text row = {0};
        for (size_t i = 0; i < count; i++)
            if (words[i] % BANKS == bank)
                text_printf(&row, " %d", __builtin_ctz(lanes_at(request, words[i]) & group));
        if (row.length > 0 && rows++ < MAX_ROWS)
            text_printf(text, "  bank %2u  [%s ]\n", bank, row.bytes);
        text_free(&row);
    }
    if (rows > MAX_ROWS)
        text_printf(text, "  and %u more\n", rows - MAX_ROWS);
    else
        text_printf(text, "  and the other banks are idle\n");
}

static void draw_lanes(struct text *text, const struct counted_site *site)
{
    text_printf(text, "There, %s runs with these of its 32 lanes active:\n  [", site->worst_warp);
    for (unsigned i = 0; i < WARP_SIZE; i++)
        text_add(text, site->worst.active >> i & 1 ? "#" : ".");
    text_add(text, "]\n");
}

const char *kernels_explain(enum kernel_cost cost)
{
    static const char *const headings[] = {"Most is wasted on this line",
                                           "Most conflicts are on this line",
                                           "Lanes are idle most on this line"};
    static void (*const draw[])(struct text *, const struct counted_site *) = {
        draw_sectors, draw_banks, draw_lanes};
    const struct counted_site *worst = NULL;
    for (size_t i = 0; i < counted_site_count; i++)
        if (cost_of(&counted_sites[i]->counts, cost) > (worst ? cost_of(&worst->counts, cost) : 0))
            worst = counted_sites[i];

    static struct text text;
    text_free(&text);
    if (worst) {
        text_printf(&text, "%s:\n%s", headings[cost], mark_line(worst->code));
        draw[cost](&text, worst);
        text.bytes[--text.length] = '\0';
        fault_show(&text);
    }
    return text_string(&text);
}
