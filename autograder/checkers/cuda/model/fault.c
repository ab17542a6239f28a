/* The words that all of the checker's reports share. */
#include "fault.h"

#include "grid.h"
#include "lib/places.h"
#include "undefined.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A lab's runner indents a report by a few more. */
enum {
    MAX_COLUMNS = 94
};

static _Noreturn void report(const struct text *text, bool certain)
{
    undefined_end_twin();
    struct text whole = {0};
    text_add(&whole, text_string(text));
    if (gpu.launch) {
        text_add(&whole, "The launch was ");
        fault_add_launch(&whole, gpu.launch);
        text_add(&whole, ".\n");
    }
    undefined_add_note(&whole);
    struct text folded = {0};
    text_add_folded(&folded, whole.bytes, MAX_COLUMNS);
    entry_report(folded.bytes, certain);
}

void fault(const struct text *text)
{
    report(text, true);
}

void fault_beyond_model(const struct text *text)
{
    report(text, false);
}

void fault_at(code_t code, const char *format, ...)
{
    char sentence[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    struct text text = {0};
    text_printf(&text, "%s\n", sentence);
    fault_add_line(&text, code);
    fault(&text);
}

/* Leaves out the dimensions that the shape does not use. */
static void add_triple(struct text *text, struct triple value, const unsigned *shape)
{
    if (shape[2] != 1)
        text_printf(text, "(%u, %u, %u)", value.x, value.y, value.z);
    else if (shape[1] != 1)
        text_printf(text, "(%u, %u)", value.x, value.y);
    else
        text_printf(text, "%u", value.x);
}

static void add_block(struct text *text, uint32_t serial)
{
    text_add(text, "block ");
    add_triple(text, grid_block_index(serial), gpu.launch->grid);
}

void fault_add_block(struct text *text)
{
    add_block(text, gpu.block_serial);
}

void fault_add_thread_of(struct text *text, unsigned number, uint32_t block_serial)
{
    text_add(text, "thread ");
    add_triple(text, grid_index(number, gpu.launch->block), gpu.launch->block);
    text_add(text, " of ");
    add_block(text, block_serial);
}

void fault_add_thread(struct text *text, unsigned number)
{
    fault_add_thread_of(text, number, gpu.block_serial);
}

void fault_add_lanes(struct text *text, uint32_t mask)
{
    const char *separator = "";
    for (uint64_t rest = mask; rest; separator = ", ") {
        const int first = __builtin_ctzll(rest);
        const int count = __builtin_ctzll(~(rest >> first));
        text_printf(text, "%s%d", separator, first);
        if (count > 1)
            text_printf(text, "-%d", first + count - 1);
        rest = rest >> (first + count) << (first + count);
    }
}

static void add_found(struct text *text, code_t code,
                      void (*add)(struct text *, const struct place *))
{
    const uintptr_t address = code;
    struct place *place = places_find_own(&address, 1);
    add(text, place);
    places_free(place, 1);
}

void fault_add_place(struct text *text, code_t code)
{
    add_found(text, code, place_add_name);
}

void fault_add_line(struct text *text, code_t code)
{
    text_add(text, "  ");
    add_found(text, code, place_add_line);
}

void fault_add_launch(struct text *text, const struct labkit_launch *launch)
{
    const unsigned *grid = launch->grid;
    const unsigned *block = launch->block;
    text_printf(text, "%s<<<", launch->name);
    add_triple(text, (struct triple){grid[0], grid[1], grid[2]}, grid);
    text_add(text, ", ");
    add_triple(text, (struct triple){block[0], block[1], block[2]}, block);
    if (launch->shared_bytes > 0)
        text_printf(text, ", %zu", launch->shared_bytes);
    text_add(text, ">>>");
}
