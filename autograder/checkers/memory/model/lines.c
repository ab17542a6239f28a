/* The model runs each thread for a long turn, but real cores run at once. So the writes are kept,
 * and then drawn in the order of their times on equally fast cores. */
#include "lines.h"

#include "checkers/core/blocks.h"
#include "checkers/threads/drawing/cases.h"
#include "checkers/threads/drawing/labels.h"
#include "checkers/threads/drawing/lanes.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    MAX_KEPT_WRITES = 1 << 16,
    FIRST_WRITES_EACH = 512,
    MAX_WRITES_SHOWN = 60,
    MAX_LINES_SHOWN = 5
};

struct write {
    uint64_t time;
    uintptr_t address;
    struct site site;
    uint32_t order;
    uint16_t thread;
    uint16_t size;
};

static struct kept_writes {
    uint32_t count;
    uint32_t by_thread[MAX_THREADS];
    struct write all[MAX_KEPT_WRITES];
    struct write chosen[MAX_KEPT_WRITES];
} * kept;

void lines_begin(void)
{
    if (kept)
        memset(kept, 0, offsetof(struct kept_writes, all));
}

void lines_note_write(uintptr_t address, size_t size, struct site site, bool of_interest)
{
    const struct thread *self = model.self;
    if (!kept)
        kept = reserve_for_test(NULL, sizeof *kept);
    if (kept->count == MAX_KEPT_WRITES || model.is_alone ||
        model.started_count - model.ended_count == 1 ||
        (!of_interest && kept->by_thread[self->id] == FIRST_WRITES_EACH))
        return;
    kept->by_thread[self->id] += !of_interest;
    kept->all[kept->count] = (struct write){self->elapsed,      address,       site, kept->count,
                                            (uint16_t)self->id, (uint16_t)size};
    kept->count++;
}

static uintptr_t line_of(const struct write *write)
{
    return write->address / LINE_BYTES * LINE_BYTES;
}

static int compare_times(const void *one, const void *other)
{
    const struct write *first = one;
    const struct write *second = other;
    if (first->time != second->time)
        return first->time < second->time ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

/* Puts the writes to those lines in `chosen`, by time, and returns their number. */
static size_t choose_writes(const uintptr_t *lines, size_t line_count)
{
    size_t count = 0;
    for (const struct write *write = kept->all; write < kept->all + kept->count; write++)
        for (size_t i = 0; i < line_count; i++)
            if (line_of(write) == lines[i])
                kept->chosen[count++] = *write;
    qsort(kept->chosen, count, sizeof *kept->chosen, compare_times);
    return count;
}

/* The start of the first stretch in which threads take turns about as often as they ever do. */
static size_t busiest_stretch(const struct write *writes, size_t count)
{
    size_t best = 0;
    size_t best_turns = 0;
    size_t turns = 0;
    for (size_t end = 1; end < count; end++) {
        const size_t start = end < MAX_WRITES_SHOWN ? 0 : end + 1 - MAX_WRITES_SHOWN;
        turns += writes[end].thread != writes[end - 1].thread;
        turns -= start > 0 && writes[start].thread != writes[start - 1].thread;
        if (start == 0 || turns > best_turns + best_turns / 2) {
            best = start;
            best_turns = turns;
        }
    }
    return best;
}

/* Sets the label's object, and returns a sentence on what is written. */
static const char *describe_memory(char label[LABEL_SIZE], const struct write *write)
{
    const size_t first = write->address % LINE_BYTES;
    const char *bytes =
        phrase_format("bytes %zu to %zu of the line", first, first + write->size - 1);
    const uint32_t owner = context_stack_owner((const void *)write->address);
    if (owner == NO_STACK && labels_name_variable(label, write->address))
        return phrase_format("It writes %s, at %s.", bytes, label);
    snprintf(label, LABEL_SIZE, "bytes %zu-%zu", first, first + write->size - 1);
    if (owner < model.thread_count)
        return phrase_format("It writes %s, on the stack of %s.", bytes,
                             thread_name(&model.threads[owner]));
    const struct block *block = blocks_find(write->address, 0);
    if (block && write->address - block->start < block->size)
        return phrase_format("It writes %s, at byte %zu of a heap block of %zu bytes.", bytes,
                             (size_t)(write->address - block->start), block->size);
    return phrase_format("It writes %s.", bytes);
}

/* The nth write is the picture's event n + 1. */
static void draw_write(const struct write *writes, size_t index, bool is_fault)
{
    const struct write *write = &writes[index];
    size_t previous = index;
    while (previous > 0 && line_of(&writes[previous - 1]) != line_of(write))
        previous--;
    const struct thread *owner = previous > 0 ? &model.threads[writes[previous - 1].thread] : NULL;
    const bool moves = owner && owner->id != write->thread;
    const char *fate = "";
    if (moves)
        fate = phrase_format(" The whole line must first move here from the cache of %s.",
                             thread_name(owner));
    else if (owner)
        fate = " The line is still in this thread's cache, so the write is cheap.";

    char label[LABEL_SIZE];
    const char *detail = phrase_format("%s%s", describe_memory(label, write), fate);
    trace_name_lane(write->thread, thread_name(&model.threads[write->thread]));
    trace_add(&(struct trace_event){.lane = write->thread,
                                    .is_fault = is_fault && moves,
                                    .code = write->site.address,
                                    .caller = write->site.caller,
                                    .from = moves ? previous : 0,
                                    .what = "writes",
                                    .object = label,
                                    .detail = detail,
                                    .memory = TRACE_CACHE_LINE,
                                    .touching = 1,
                                    .size = write->size,
                                    .addresses = &write->address});
}

static void draw_lines(const uintptr_t *lines, size_t line_count, const char *what, bool is_fault)
{
    const size_t count = choose_writes(lines, line_count);
    if (count == 0)
        return;
    const size_t start = busiest_stretch(kept->chosen, count);
    model.is_drawn = false;
    trace_restart(TRACE_STEPS, phrase_format("%s: some writes to %s, on equally fast cores",
                                             cases_subject(), what));
    for (size_t i = 0; i < MIN(count - start, MAX_WRITES_SHOWN); i++)
        draw_write(kept->chosen + start, i, is_fault);
}

void lines_draw_contended(uintptr_t line)
{
    if (kept)
        draw_lines(&line, 1, "the most contended cache line", true);
}

/* Among its first writes, and away from its own stack. 0 if there is none. */
static uintptr_t busiest_line(uint32_t thread)
{
    uintptr_t lines[FIRST_WRITES_EACH];
    size_t count = 0;
    for (const struct write *write = kept->all;
         write < kept->all + kept->count && count < FIRST_WRITES_EACH; write++)
        if (write->thread == thread && context_stack_owner((const void *)write->address) != thread)
            lines[count++] = line_of(write);
    uintptr_t busiest = 0;
    size_t most = 0;
    for (size_t i = 0; i + most < count; i++) {
        size_t writes = 0;
        for (size_t later = i; later < count; later++)
            writes += lines[later] == lines[i];
        busiest = writes > most ? lines[i] : busiest;
        most = MAX(most, writes);
    }
    return busiest;
}

void lines_draw_busiest(void)
{
    uintptr_t lines[MAX_LINES_SHOWN];
    size_t count = 0;
    if (!kept)
        return;
    for (uint32_t i = 0; i < model.thread_count && count < MAX_LINES_SHOWN; i++) {
        lines[count] = kept->by_thread[i] > 0 ? busiest_line(i) : 0;
        size_t same = 0;
        while (lines[same] != lines[count])
            same++;
        count += lines[count] != 0 && same == count;
    }
    if (count > 0)
        draw_lines(lines, count, "each thread's busiest cache line", false);
}
