/* Counts contended writes. A line that several threads write once each costs next to nothing, so
 * what counts is how often it could have to move: its writes, less those of its busiest thread. */
#include "lines.h"

#include "checkers/threads/openmp/team.h"

enum {
    PAGE_BYTES = 4096,
    LINES_IN_A_PAGE = PAGE_BYTES / LINE_BYTES,
    BUCKETS = 1021
};

struct line {
    uint64_t phase;
    struct writer *writers;
    bool contended;
};

struct page {
    struct page *next_in_bucket;
    struct page *older;
    uintptr_t number;
    struct line lines[LINES_IN_A_PAGE];
};

static struct page **buckets;
static struct page *newest;
static struct writer *spare;
static struct contention total;

void lines_begin(void)
{
    buckets = model_scratch(BUCKETS * sizeof(void *), alignof(void *));
    newest = NULL;
    total = (struct contention){0};
}

static struct line *find_line(uintptr_t address)
{
    const uintptr_t number = address / PAGE_BYTES;
    struct page **link = &buckets[number % BUCKETS];
    while (*link && (*link)->number != number)
        link = &(*link)->next_in_bucket;
    if (!*link) {
        *link = SCRATCH(struct page);
        (*link)->number = number;
        (*link)->older = newest;
        newest = *link;
        total.pages_written++;
    }
    return &(*link)->lines[address % PAGE_BYTES / LINE_BYTES];
}

static void close_phase(struct line *line, uintptr_t address)
{
    long writes = 0;
    long busiest = 0;
    struct writer **end = &line->writers;
    for (; *end; end = &(*end)->next) {
        writes += (*end)->writes;
        busiest = (*end)->writes > busiest ? (*end)->writes : busiest;
    }
    const long contended = writes - busiest;
    total.writes += contended;
    total.lines += contended > 0 && !line->contended;
    line->contended |= contended > 0;
    if (contended > total.worst_writes) {
        total.worst_writes = contended;
        total.worst_address = address / LINE_BYTES * LINE_BYTES;
        total.worst_writers = line->writers;
    } else {
        *end = spare;
        spare = line->writers;
    }
    line->writers = NULL;
}

static struct writer *find_writer(struct line *line, uint32_t thread)
{
    struct writer **link = &line->writers;
    while (*link && (*link)->thread < thread)
        link = &(*link)->next;
    if (!*link || (*link)->thread != thread) {
        struct writer *writer = spare ? spare : SCRATCH(struct writer);
        spare = writer->next;
        *writer = (struct writer){.next = *link, .thread = thread};
        *link = writer;
    }
    return *link;
}

void lines_write(uintptr_t address, size_t size, struct site site)
{
    while (size > 0) {
        const size_t offset = address % LINE_BYTES;
        const size_t count = size < LINE_BYTES - offset ? size : LINE_BYTES - offset;
        struct line *line = find_line(address);
        if (line->phase != team_phase())
            close_phase(line, address);
        line->phase = team_phase();

        struct writer *writer = find_writer(line, model.self->id);
        writer->writes++;
        writer->bytes |= UINT64_MAX >> (LINE_BYTES - count) << offset;
        /* Boyer and Moore's majority vote. */
        if (writer->votes == 0)
            writer->site = site;
        writer->votes += writer->site.address == site.address ? 1 : -1;
        address += count;
        size -= count;
    }
}

struct contention lines_end(void)
{
    for (struct page *page = newest; page; page = page->older)
        for (uintptr_t i = LINES_IN_A_PAGE; i-- > 0;)
            close_phase(&page->lines[i], page->number * PAGE_BYTES + i * LINE_BYTES);
    return total;
}
