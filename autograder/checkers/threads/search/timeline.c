/* A failing schedule as a table. Only one cell of a row is filled, so a cell may run on into the
 * next column. If the columns would still not fit a terminal, each row starts with its thread. */
#include "timeline.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_ROWS = 28,
    MAX_COLUMN_WIDTH = 30,
    TABLE_WIDTH = 60, /* Before the last column. */
    MAX_ROW_WIDTH = 94,
    MAX_CALL_LENGTH = 32,
    MAX_MISSES_EXPLAINED = 3
};

struct table {
    struct event *rows;
    size_t count;
    int columns[MAX_THREADS]; /* Counted from 1; 0 for a thread with nothing to show. */
    int column_count;
};

static uint64_t first_kept(const struct record *record)
{
    return record->event_count > record->first_relevant + MAX_EVENTS
               ? record->event_count - MAX_EVENTS
               : record->first_relevant;
}

static void look_up_sites(struct sites *sites, const struct record *record)
{
    for (uint64_t i = first_kept(record); i < record->event_count; i++) {
        sites_add(sites, record->events[i % MAX_EVENTS].site);
        sites_add(sites, record->events[i % MAX_EVENTS].missed.site);
    }
    if (record->earlier.what)
        sites_add(sites, record->earlier.site);
    sites_look_up(sites);
}

/* The line that called into the site's file from another of the student's, or NULL. */
static const struct place *outside_caller(const struct sites *sites, struct site site)
{
    const struct place *place = sites_checked(sites, site.address);
    const struct place *caller = sites_checked(sites, site.caller);
    const bool is_outside = place && caller && strcmp(caller->path, place->path) != 0;
    return is_outside && !sites->subject.is_program ? caller : NULL;
}

static bool is_same_try(const struct event *one, const struct event *other)
{
    return one->site.address == other->site.address && one->site.address != 0 &&
           one->outcome == other->outcome && one->shows_before && one->before == other->before &&
           one->after == other->after && one->missed.site.address == 0;
}

/* A spin that goes on is one row. So are the steps within a call into another file, such as a
 * pipeline's into its queue, until one of them has an outcome to show. */
static void add_row(struct table *table, const struct sites *sites, struct event event)
{
    if (event.site.address != 0 && !sites_checked(sites, event.site.address))
        return;
    const struct event *last = table->count > 0 ? &table->rows[table->count - 1] : NULL;
    if (last && last->thread == event.thread && last->site.caller == event.site.caller) {
        const bool again = is_same_try(last, &event);
        event.again |= again;
        table->count -= again || (!last->outcome && outside_caller(sites, event.site));
    }
    table->rows[table->count++] = event;
}

/* An address would differ from run to run, and tell the reader nothing. */
static void add_value(struct text *text, const char *before, long long value)
{
    if (value > -MAX_VALUE_SHOWN && value < MAX_VALUE_SHOWN)
        text_printf(text, "%s%lld", before, value);
    else
        text_printf(text, "%s*", before);
}

static void add_step(struct text *text, const struct sites *sites, const struct event *event)
{
    sites_add_name(text, sites, event->site);
    text_printf(text, " %s%s", event->relaxed ? "relaxed " : "", event->what);
    if (event->object[0] != '\0')
        text_printf(text, " %s", event->object);
    if (event->shows_before)
        add_value(text, event->shows_after ? " " : " sees ", event->before);
    if (event->shows_after)
        add_value(text, event->shows_before ? "->" : " ", event->after);
}

static void add_cell(struct text *text, const struct sites *sites, const struct event *event)
{
    if (event->site.address == 0) {
        text_printf(text, "[%s]\n", event->what);
        return;
    }
    const struct place *call = outside_caller(sites, event->site);
    if (call) {
        place_add_name(text, call);
        text_add(text, " ");
        place_add_source(text, call, MAX_CALL_LENGTH);
    } else {
        add_step(text, sites, event);
    }
    text_printf(text, "%s%s%s\n", event->outcome ? (call ? " " : ", ") : "",
                event->outcome ? event->outcome : "", event->again ? " (again...)" : "");
}

/* Whether a thread woke with no signal there, and did not go back to the same wait. One that shows
 * no later step went on only if it was running at the end, and so had the mutex. */
static bool trusts_waking(const struct table *table, size_t row)
{
    const struct event *wake = &table->rows[row];
    if (!wake->what || strcmp(wake->what, SPURIOUS_WAKE) != 0)
        return false;
    bool running = true;
    for (size_t i = row + 1; i < table->count; i++) {
        const struct event *next = &table->rows[i];
        running = next->thread == wake->thread;
        if (!running)
            continue;
        if (next->site.address != wake->site.address)
            return true;
        if (next->what && strcmp(next->what, CONDITION_WAIT) == 0)
            return false;
        running = !next->what || strcmp(next->what, OBJECT_WAIT) != 0;
    }
    return running;
}

static void explain_missed_store(struct text *text, const struct sites *sites,
                                 const struct record *record, const struct event *event)
{
    text_printf(text, "  %s", record->names[event->missed.thread]);
    add_value(text, " stores ", event->missed.value);
    text_add(text, " at ");
    sites_add_name(text, sites, event->missed.site);
    text_printf(text, ",\n    but %s", record->names[event->thread]);
    if (event->shows_before)
        add_value(text, " still sees ", event->before);
    else
        add_value(text, "'s later store takes effect before it: ", event->after);
    text_add(text, " at ");
    sites_add_name(text, sites, event->site);
    text_add(text, "\n");
}

static void explain_missed_stores(struct text *text, const struct sites *sites,
                                  const struct record *record, const struct table *table)
{
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++)
        count += table->rows[i].missed.site.address != 0;
    if (count == 0)
        return;
    text_add(text, "An atomic missed an earlier store, as its memory order allows:\n");
    for (size_t i = 0; i < table->count; i++)
        if (table->rows[i].missed.site.address != 0 && count-- <= MAX_MISSES_EXPLAINED)
            explain_missed_store(text, sites, record, &table->rows[i]);
    text_add(text,
             "A release and an acquire order only what comes before the one and after the other.\n"
             "To keep a store before a later load, both sides need seq_cst, or a seq_cst fence.\n");
}

static void add_headings(struct text *text, const struct record *record, const struct table *table,
                         int width)
{
    text_add(text, "  ");
    for (uint32_t thread = 0; thread < MAX_THREADS; thread++)
        if (table->columns[thread] > 0)
            text_printf(text, "%-*s", table->columns[thread] < table->column_count ? width : 0,
                        record->names[thread]);
    text_add(text, "\n");
}

/* The widest columns with which every row fits on a line. */
static int room_for_columns(const struct sites *sites, const struct table *table, size_t first)
{
    int width = TABLE_WIDTH / (table->column_count - 1);
    for (const struct event *row = table->rows + first; row < table->rows + table->count; row++) {
        struct text cell = {0};
        add_cell(&cell, sites, row);
        if (table->columns[row->thread] > 1)
            width =
                MIN(width, (MAX_ROW_WIDTH - (int)cell.length) / (table->columns[row->thread] - 1));
        text_free(&cell);
    }
    return width;
}

static void write_table(struct text *text, const struct sites *sites, const struct record *record,
                        const struct table *table, size_t first)
{
    const int room = room_for_columns(sites, table, first);
    int width = MAX(MIN(room, MAX_COLUMN_WIDTH), 0);
    for (uint32_t thread = 0; thread < MAX_THREADS; thread++)
        if (table->columns[thread] > 0 && (int)strlen(record->names[thread]) + 2 > width)
            width = (int)strlen(record->names[thread]) + 2;
    const bool in_columns = width <= room;

    text_add(text, "\nHow it came about, from top to bottom:\n");
    if (in_columns)
        add_headings(text, record, table, width);
    if (first + first_kept(record) > record->first_relevant)
        text_add(text, "  (earlier steps left out)\n");
    for (size_t i = first; i < table->count; i++) {
        text_add(text, "  ");
        if (in_columns)
            for (int column = 1; column < table->columns[table->rows[i].thread]; column++)
                text_printf(text, "%-*s", width, ".");
        else
            text_printf(text, "%-*s", width, record->names[table->rows[i].thread]);
        add_cell(text, sites, &table->rows[i]);
    }
    explain_missed_stores(text, sites, record, table);
    bool trusting = false;
    for (size_t i = first; i < table->count; i++)
        trusting |= trusts_waking(table, i);
    if (trusting)
        text_add(text, "A thread woke with no signal, as POSIX allows, and went on.\n"
                       "If it did not test its condition again, use `while`, not `if`.\n"
                       "If it did, does that condition cover all that it needs?\n");
}

void timeline_write(struct text *text, const struct record *record, bool is_program)
{
    struct sites sites = {.subject.is_program = is_program};
    look_up_sites(&sites, record);
    struct table table = {.rows = resize_array(NULL, MAX_EVENTS + 1, sizeof(struct event))};
    for (uint64_t i = first_kept(record); i < record->event_count; i++) {
        if (record->earlier.what && record->earlier_position == i)
            add_row(&table, &sites, record->earlier);
        if (!record->irrelevant[record->events[i % MAX_EVENTS].thread])
            add_row(&table, &sites, record->events[i % MAX_EVENTS]);
    }
    const size_t first = table.count > MAX_ROWS ? table.count - MAX_ROWS : 0;
    for (size_t i = first; i < table.count; i++)
        table.columns[table.rows[i].thread] = 1;
    for (uint32_t thread = 0; thread < MAX_THREADS; thread++)
        if (table.columns[thread] > 0)
            table.columns[thread] = ++table.column_count;
    if (table.column_count > 1)
        write_table(text, &sites, record, &table, first);
    free(table.rows);
    sites_free(&sites);
}
