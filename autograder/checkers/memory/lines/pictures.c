/* The counts as text. */
#include "pictures.h"

#include "checkers/core/blocks.h"
#include "checkers/threads/model/context.h"

enum {
    MAX_WRITERS_SHOWN = 8,
    BAR_LENGTH = 40,
    WORD_BYTES = 8
};

static void add_whereabouts(struct text *text, const struct contention *contention)
{
    const uint64_t bytes = contention->worst_writers->bytes;
    const int first = __builtin_ctzll(bytes);
    const uintptr_t address = contention->worst_address + (uintptr_t)first;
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
    for (uint32_t i = 0; i < model.thread_count; i++) {
        if (address - (uintptr_t)context_stack(i) < STACK_BYTES) {
            text_printf(text, "is on the stack of %s", thread_name(&model.threads[i]));
            return;
        }
    }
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

const char *pictures_contention(const struct contention *contention)
{
    static struct text text;
    text_free(&text);
    if (contention->writes == 0)
        return "No cache line is written by two threads.";
    text_printf(&text, "Threads contend for %ld cache line%s ", contention->lines,
                contention->lines == 1 ? ". It" : "s. The worst");
    add_whereabouts(&text, contention);
    text_add(&text, ":\n");
    const bool truly_shared = add_owners(&text, contention->worst_writers);

    int shown = 0;
    for (const struct writer *writer = contention->worst_writers;
         writer && shown++ < MAX_WRITERS_SHOWN; writer = writer->next) {
        text_printf(&text, "  %c: %s writes it %ld time%s, at %s\n",
                    symbol_of(writer, contention->worst_writers),
                    thread_name(&model.threads[writer->thread]), writer->writes,
                    writer->writes == 1 ? "" : "s", mark_site(writer->site));
        if (!writer->next || shown == MAX_WRITERS_SHOWN ||
            writer->next->site.address != writer->site.address)
            text_printf(&text, "       %s\n", mark_source(writer->site.address));
    }
    text_add(&text, truly_shared ? "Several threads write each byte marked *. That is true "
                                   "sharing, which padding cannot mend."
                                 : "No two threads write the same byte, so this is false sharing.");
    return text_string(&text);
}

const char *pictures_work(const struct memory_counts *counts)
{
    static struct text text;
    text_free(&text);
    const long elapsed = counts->elapsed > 0 ? counts->elapsed : 1;
    text_add(&text, "Each thread's time, with # for working and . for waiting:");
    for (int i = 0; i < counts->thread_count; i++) {
        const long work = counts->threads[i].work;
        if (work == 0 && model.threads[i].state == THREAD_ENDED)
            continue; /* It belongs to an earlier call. */
        text_printf(&text, "\n  %-13s ", thread_name(&model.threads[i]));
        for (int cell = 0; cell < BAR_LENGTH; cell++)
            text_add(&text, cell < (work * BAR_LENGTH + elapsed / 2) / elapsed ? "#" : ".");
        text_printf(&text, " %3ld%% of the work",
                    (work * 100 + counts->all.work / 2) /
                        (counts->all.work > 0 ? counts->all.work : 1));
    }
    if (counts->thread_count <= 1)
        text_add(&text, "\nNo other thread did anything.");
    return text_string(&text);
}
