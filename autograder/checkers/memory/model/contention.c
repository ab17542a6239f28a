/* Counts contended writes, and shows the worst line. A line that several threads write once each
 * costs next to nothing, so what counts is how often it could have to move: its writes, less those
 * of its busiest thread. */
#include "contention.h"

#include "checkers/core/blocks.h"
#include "checkers/threads/openmp/team.h"
#include "lines.h"

enum {
    PAGE_BYTES = 4096,
    LINES_IN_A_PAGE = PAGE_BYTES / LINE_BYTES,
    BUCKETS = 1021,
    WORD_BYTES = 8,
    MAX_WRITERS_SHOWN = 8,
    MAX_WRITES_FOR_PICTURE = 4096, /* To one line, while it has several writers. */
    WORK_IN_A_PHASE = 16384        /* Threads take turns of 1,000. */
};

/* One thread's writes to one line, in one phase. */
struct writer {
    struct writer *next; /* By thread. */
    uint32_t thread;
    long writes;
    uint64_t bytes;   /* One bit for each. */
    struct site site; /* That of most of its writes, if one has over half. */
    long votes;
    const struct object *lock; /* One that it held for them all, or NULL. */
};

struct contention {
    long writes;
    long lines;
    long pages_written;
    long worst_writes;
    uintptr_t worst_address;
    const struct writer *worst_writers;
};

struct line {
    uint64_t phase;
    struct writer *writers;
    bool contended;
    uint16_t writes_for_picture;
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
static bool counts_only_false;

void contention_begin(void)
{
    buckets = scratch_allocate(BUCKETS * sizeof(void *), alignof(void *));
    newest = NULL;
    lines_begin();
    total = (struct contention){0};
}

void contention_count_false_sharing(void)
{
    counts_only_false = true;
}

/* Without a test to mark them, phases keep apart threads that use a line at different times. */
static uint64_t current_phase(void)
{
    if (!counts_only_false)
        return team_phase;
    return (team_phase + model.ended_count) << 32 | model.self->elapsed / WORK_IN_A_PHASE;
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
    uint64_t written = 0;
    bool is_truly_shared = false;
    bool has_one_lock = true;
    struct writer **end = &line->writers;
    for (; *end; end = &(*end)->next) {
        is_truly_shared |= (written & (*end)->bytes) != 0;
        has_one_lock &= (*end)->lock && (*end)->lock == line->writers->lock;
        written |= (*end)->bytes;
        writes += (*end)->writes;
        busiest = (*end)->writes > busiest ? (*end)->writes : busiest;
    }
    const long contended =
        counts_only_false && (is_truly_shared || has_one_lock) ? 0 : writes - busiest;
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

static void keep_for_picture(struct line *line, uintptr_t address, size_t size, struct site site)
{
    const bool of_interest =
        line->writers->next && line->writes_for_picture < MAX_WRITES_FOR_PICTURE;
    line->writes_for_picture += of_interest;
    lines_note_write(address, size, site, of_interest);
}

void contention_write(uintptr_t address, size_t size, struct site site)
{
    const uint64_t phase = current_phase();
    const struct object *lock = model.self->last_lock;
    const struct object *held = lock && lock->holder == model.self ? lock : NULL;
    while (size > 0) {
        const size_t offset = address % LINE_BYTES;
        const size_t count = size < LINE_BYTES - offset ? size : LINE_BYTES - offset;
        struct line *line = find_line(address);
        if (line->phase != phase)
            close_phase(line, address);
        line->phase = phase;

        struct writer *writer = find_writer(line, model.self->id);
        writer->lock = writer->writes == 0 || writer->lock == held ? held : NULL;
        writer->writes++;
        writer->bytes |= UINT64_MAX >> (LINE_BYTES - count) << offset;
        /* Boyer and Moore's majority vote. */
        if (writer->votes == 0)
            writer->site = site;
        writer->votes += writer->site.address == site.address ? 1 : -1;
        if (model.is_drawn)
            keep_for_picture(line, address, count, site);
        address += count;
        size -= count;
    }
}

void contention_end(struct memory_counts *counts)
{
    for (struct page *page = newest; page; page = page->older)
        for (uintptr_t i = LINES_IN_A_PAGE; i-- > 0;)
            close_phase(&page->lines[i], page->number * PAGE_BYTES + i * LINE_BYTES);
    counts->contended_writes = total.writes;
    counts->pages_written = total.pages_written;
}

static void add_location(struct text *text)
{
    const uint64_t bytes = total.worst_writers->bytes;
    const int first = __builtin_ctzll(bytes);
    const uintptr_t address = total.worst_address + (uintptr_t)first;
    const struct block *block = blocks_find(address, 0);
    const ptrdiff_t offset = block ? (ptrdiff_t)(address - block->start) : 0;
    if (block && offset >= first) {
        text_printf(text, "starts at byte %td of the block from %s", offset - first,
                    mark_site(block->made_at));
        return;
    }
    if (block) {
        text_printf(text, "has the block from %s starting at its byte %td",
                    mark_site(block->made_at), first - offset);
        return;
    }
    const uint32_t owner = context_stack_owner((const void *)address);
    if (owner < model.thread_count)
        text_printf(text, "is on the stack of %s", thread_name(&model.threads[owner]));
    else
        text_add(text, "is among the static variables");
}

/* OpenMP's threads have their own numbers. Where those run out, the line's writers are counted. */
static char symbol_of(const struct writer *writer, const struct writer *writers)
{
    static const char symbols[] = "0123456789abcdefghijklmnopqrstuvwxyz+";
    size_t place = 0;
    bool by_thread = true;
    for (const struct writer *other = writers; other; other = other->next) {
        place += other->thread < writer->thread;
        by_thread &= other->thread < 10;
    }
    return symbols[by_thread                    ? writer->thread
                   : place < sizeof symbols - 2 ? place
                                                : sizeof symbols - 2];
}

/* Returns whether two threads write the same byte. */
static bool add_owners(struct text *text, const struct writer *writers)
{
    bool truly_shared = false;
    text_add(text, "  byte    ");
    for (int byte = 0; byte < LINE_BYTES; byte += WORD_BYTES)
        text_printf(text, "%-*d", byte + WORD_BYTES < LINE_BYTES ? WORD_BYTES + 1 : 0, byte);
    text_add(text, "\n  writer ");
    for (int byte = 0; byte < LINE_BYTES; byte++) {
        char owner = '.';
        for (const struct writer *writer = writers; writer; writer = writer->next)
            if (writer->bytes >> byte & 1)
                owner = (char)(owner == '.' ? symbol_of(writer, writers) : '*');
        truly_shared |= owner == '*';
        text_printf(text, "%s%c", byte % WORD_BYTES == 0 ? " " : "", owner);
    }
    text_add(text, "\n");
    return truly_shared;
}

const char *memory_contention_picture(void)
{
    static struct text text;
    text_free(&text);
    if (total.writes == 0)
        return "No cache line is written by two threads.";
    lines_draw_contended(total.worst_address);
    text_printf(&text, "Threads contend for %ld cache line%s ", total.lines,
                total.lines == 1 ? ". It" : "s. The worst");
    add_location(&text);
    text_add(&text, ":\n");
    const bool truly_shared = add_owners(&text, total.worst_writers);

    int shown = 0;
    for (const struct writer *writer = total.worst_writers; writer && shown++ < MAX_WRITERS_SHOWN;
         writer = writer->next) {
        text_printf(&text, "  %c: %s writes it %ld time%s, at %s\n",
                    symbol_of(writer, total.worst_writers),
                    thread_name(&model.threads[writer->thread]), writer->writes,
                    writer->writes == 1 ? "" : "s", mark_site(writer->site));
        if (!writer->next || shown == MAX_WRITERS_SHOWN ||
            writer->next->site.address != writer->site.address)
            text_printf(&text, "       %s\n", mark_source(writer->site.address));
    }
    text_add(&text, truly_shared ? "Several threads write each byte marked *. That is true "
                                   "sharing, which padding cannot fix."
                                 : "No two threads write the same byte, so this is false sharing.");
    return text_string(&text);
}
