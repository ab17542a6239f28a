/* A run is repeatable. So if a run in which the ranks replace the unset values that they read
 * prints something else, or fails, then those values matter, whatever was computed from them on the
 * way and whichever ranks they passed through. */
#include "program_unset.h"

#include "checkers/core/marks.h"
#include "program_run.h"
#include "report.h"

#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum effect {
    EFFECT_NONE,
    EFFECT_SEEN,
    EFFECT_UNKNOWN
};

/* The first so many of the world's lines have been judged. */
static size_t judged_count;
static const struct unset_line *undecided;

/* Adds what the run printed, and its fault. False if the time was up first. */
static bool record_run(uint64_t order, uintptr_t replaced_site, struct text *record)
{
    const int output = memfd_create("output", MFD_CLOEXEC);
    if (fcntl(output, F_SETFL, O_APPEND) != 0)
        err(2, "cannot keep the ranks' output");
    world.replaced_site = replaced_site;
    const struct run run = program_run(order, output, "trying other values for unset ones");
    world.replaced_site = 0;
    lseek(output, 0, SEEK_SET);
    text_add_stream(record, output);
    close(output);
    text_add(record, text_string(&world.finding.text));
    finding_free(&world.finding);
    world.finding = (struct finding){0};
    memset(world.blamed, 0, sizeof world.blamed);
    return !run.is_cut_short;
}

static enum effect effect_of(uint64_t order, uintptr_t replaced_site, const struct text *usual)
{
    struct text record = {0};
    const bool has_ended = record_run(order, replaced_site, &record);
    const bool is_same = record.length == usual->length &&
                         memcmp(text_string(&record), text_string(usual), usual->length) == 0;
    text_free(&record);
    return !has_ended ? EFFECT_UNKNOWN : is_same ? EFFECT_NONE : EFFECT_SEEN;
}

/* The first line from that index on with such a use, or NULL. */
static const struct unset_line *next_line(size_t from, enum unset_use use)
{
    for (size_t i = from; i < world.unset_count; i++)
        if (world.unset_lines[i].use == use)
            return &world.unset_lines[i];
    return NULL;
}

static const struct unset_line *next_use(const struct unset_line *line)
{
    return next_line((size_t)(line - world.unset_lines) + 1, UNSET_USED);
}

/* Some of them matter. If none of the others does by itself, it is the last. */
static const struct unset_line *find_culprit(uint64_t order, const struct unset_line *line,
                                             const struct text *usual)
{
    while (next_use(line) && effect_of(order, line->call.site, usual) == EFFECT_NONE)
        line = next_use(line);
    return line;
}

static void add_line(struct text *text, const struct unset_line *line)
{
    text_printf(text, "  rank %d at %s   %s\n", line->rank, mark_place(line->call.site),
                mark_source(line->call.site));
}

static void report_use(const struct unset_line *line)
{
    struct text text = {0};
    text_printf(&text,
                "Uninitialised value. This %s %s a value that was never set, and what the program "
                "prints or does depends on it:\n",
                *line->call.name ? line->call.name : "line",
                *line->call.name ? "combines" : "reads");
    add_line(&text, line);
    const struct unset_line *sent = next_line(0, UNSET_SENT);
    if (sent) {
        text_printf(&text, "It may come from this %s, which sends only such values:\n",
                    sent->call.name);
        add_line(&text, sent);
    }
    text_add(&text,
             "A local variable, and memory from malloc, start with no particular value. Only "
             "the root gets the result of MPI_Reduce or MPI_Gather, and a receive fills only "
             "as much as was sent.\n");
    report_fault(&world.ranks[line->rank], FINDING_MEMORY, text.bytes);
    text_free(&text);
}

void program_unset_check(uint64_t order)
{
    const struct unset_line *first = next_line(judged_count, UNSET_USED);
    if (!first)
        return;
    judged_count = world.unset_count;
    struct text usual = {0};
    enum effect effect =
        record_run(order, 0, &usual) ? effect_of(order, ALL_SITES, &usual) : EFFECT_UNKNOWN;

    /* A program that prints its process's number, say, differs in every run. */
    if (effect == EFFECT_SEEN && effect_of(order, 0, &usual) != EFFECT_NONE)
        effect = EFFECT_UNKNOWN;
    if (effect == EFFECT_SEEN)
        report_use(find_culprit(order, first, &usual));
    if (effect == EFFECT_UNKNOWN && !undecided)
        undecided = first;
    text_free(&usual);
}

void program_unset_warn(struct text *text)
{
    const struct unset_line *used = undecided ? undecided : next_line(judged_count, UNSET_USED);
    const struct unset_line *line = used ? used : next_line(0, UNSET_SENT);
    if (!line)
        return;
    struct text marked = {0};
    if (used)
        text_add(&marked, "Warning: this line uses a value that was never set. The checker could "
                          "not tell whether it matters:\n");
    else
        text_printf(&marked, "Warning: this %s sends only values that were never set:\n",
                    line->call.name);
    add_line(&marked, line);
    struct finding warning =
        marks_resolve((struct subject){world.program, true, true}, FINDING_MEMORY, marked.bytes);
    finding_render(text, &warning, "");
    finding_free(&warning);
    text_free(&marked);
}
