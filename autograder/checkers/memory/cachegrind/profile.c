/* Reads Cachegrind's output, and shows it. It has "fl=FILE" and "fn=FUNCTION" lines, each followed
 * by rows that hold a line number and the counts that the "events:" line names. */
#include "profile.h"

#include "lib/places.h"

#include <stdlib.h>
#include <string.h>

#define EVENTS "\nevents: Ir I1mr ILmr Dr D1mr DLmr Dw D1mw DLmw Bc Bcm Bi Bim"
#define REPLACED "wrapped_"
#define COUNT(name) offsetof(struct cache_counts, name)

enum {
    LIBRARY_NOISE =
        50000, /* Taking the counts runs a little of the C library, by varying amounts. */
    MAX_FUNCTIONS_SHOWN = 6
};

enum column {
    LINE,
    INSTRUCTIONS,
    READS = 4,
    FIRST_READ_MISSES,
    LAST_READ_MISSES,
    WRITES,
    FIRST_WRITE_MISSES,
    LAST_WRITE_MISSES,
    BRANCHES,
    MISPREDICTED,
    JUMPS,
    MISPREDICTED_JUMPS,
    COLUMNS
};

/* A function's name with line 0, or a file's path and a line of it. */
struct entry {
    char *name;
    int line;
    struct cache_counts counts;
};

struct table {
    struct entry *entries;
    size_t count;
};

static struct table functions;      /* The student's, and the replacements for the C library's. */
static struct table lines;          /* Of the student's files. */
static struct cache_counts library; /* All that has no source in the kit or the lab. */

static void add_counts(struct cache_counts *sum, const struct cache_counts *more, long sign)
{
    sum->instructions += sign * more->instructions;
    sum->reads += sign * more->reads;
    sum->writes += sign * more->writes;
    sum->first_misses += sign * more->first_misses;
    sum->last_misses += sign * more->last_misses;
    sum->branches += sign * more->branches;
    sum->mispredicted += sign * more->mispredicted;
}

static struct cache_counts read_row(char *row, int *line)
{
    long values[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        values[column] = strtol(row, &row, 10);
    *line = (int)values[LINE];
    return (struct cache_counts){values[INSTRUCTIONS],
                                 values[READS],
                                 values[WRITES],
                                 values[FIRST_READ_MISSES] + values[FIRST_WRITE_MISSES],
                                 values[LAST_READ_MISSES] + values[LAST_WRITE_MISSES],
                                 values[BRANCHES] + values[JUMPS],
                                 values[MISPREDICTED] + values[MISPREDICTED_JUMPS]};
}

static struct cache_counts *find(const struct table *table, const char *name, int line)
{
    for (size_t i = 0; i < table->count; i++)
        if (table->entries[i].line == line && strcmp(table->entries[i].name, name) == 0)
            return &table->entries[i].counts;
    return NULL;
}

static struct cache_counts *find_or_add(struct table *table, const char *name, int line)
{
    struct cache_counts *found = find(table, name, line);
    if (found)
        return found;
    table->entries = resize_array(table->entries, table->count + 1, sizeof *table->entries);
    table->entries[table->count] = (struct entry){.name = text_format("%s", name), .line = line};
    return &table->entries[table->count++].counts;
}

void profile_clear(void)
{
    while (functions.count > 0)
        free(functions.entries[--functions.count].name);
    while (lines.count > 0)
        free(lines.entries[--lines.count].name);
    library = (struct cache_counts){0};
}

/* Code from a header is listed under that header, so a function is known for the student's by any
 * part of it that is in the student's files. */
static void find_functions(char *output, const char *end)
{
    bool is_students = false;
    for (char *row = output; row < end; row += strlen(row) + 1) {
        if (text_starts_with(row, "fl="))
            is_students = place_is_students(&(struct place){row + 3, 1});
        else if (text_starts_with(row, "fn=") && is_students)
            find_or_add(&functions, row + 3, 0);
    }
}

static bool is_the_kits(const char *path)
{
    return strstr(path, "/autograder/") || strstr(path, "/common/") || strstr(path, "/tests/") ||
           strstr(path, "/hidden/");
}

static struct cache_counts *sum_for(const char *path, const char *function)
{
    /* Its lines are too long for Valgrind to know their file. */
    if (strcmp(function, "predictors_reset") == 0)
        return NULL;
    if (text_starts_with(function, REPLACED) &&
        (text_ends_with(path, "/replacements.c") || text_ends_with(path, "/allocator.c")))
        return find_or_add(&functions, function + strlen(REPLACED), 0);
    const bool is_students = place_is_students(&(struct place){(char *)path, 1});
    struct cache_counts *known = find(&functions, function, 0);
    if (known && (is_students || text_ends_with(path, ".h")))
        return known;
    return is_the_kits(path) ? NULL : &library;
}

bool profile_add(char *output, long sign)
{
    if (!strstr(output, EVENTS) || !strstr(output, "\nsummary:"))
        return false;
    const char *end = output + strlen(output);
    for (char *at = output; (at = strchr(at, '\n')); at++)
        *at = '\0';
    find_functions(output, end);

    const char *path = "";
    bool is_students = false;
    struct cache_counts *sum = NULL;
    for (char *row = output; row < end; row += strlen(row) + 1) {
        if (sum && *row >= '0' && *row <= '9') {
            int line;
            const struct cache_counts counts = read_row(row, &line);
            add_counts(sum, &counts, sign);
            if (is_students)
                add_counts(find_or_add(&lines, path, line), &counts, sign);
        } else if (text_starts_with(row, "fl=")) {
            path = row + 3;
            is_students = place_is_students(&(struct place){row + 3, 1});
        } else if (text_starts_with(row, "fn=")) {
            sum = sum_for(path, row + 3);
        }
    }
    return true;
}

bool profile_total(struct cache_counts *total)
{
    if (library.instructions < LIBRARY_NOISE)
        library = (struct cache_counts){0};
    *total = library;
    for (size_t i = 0; i < functions.count; i++)
        add_counts(total, &functions.entries[i].counts, 1);
    return functions.count > 0;
}

/* `key` is a COUNT. */
static long count_of(const struct entry *entry, size_t key)
{
    return *(const long *)((const char *)&entry->counts + key);
}

static int by_count(const void *left, const void *right, void *key)
{
    const struct entry *one = left;
    const struct entry *other = right;
    const long difference = count_of(other, *(size_t *)key) - count_of(one, *(size_t *)key);
    return difference != 0 ? (difference > 0) - (difference < 0) : strcmp(one->name, other->name);
}

/* Names the student's line for which that count is greatest, if it is above 0 for any. */
static void add_worst_line(struct text *text, const char *what, size_t key)
{
    const struct entry *worst = NULL;
    for (size_t i = 0; i < lines.count; i++)
        if (count_of(&lines.entries[i], key) > (worst ? count_of(worst, key) : 0))
            worst = &lines.entries[i];
    if (worst) {
        text_printf(text, "\nThe line that %s, %ld times, is\n  ", what, count_of(worst, key));
        place_add_line(text, &(struct place){worst->name, worst->line});
        text->bytes[--text->length] = '\0';
    }
}

static void add_row(struct text *text, const char *name, const struct cache_counts *counts,
                    bool with_misses)
{
    if (counts->instructions <= 0)
        return;
    text_printf(text, "\n  %-22.22s %12ld %10ld %10ld", name, counts->instructions,
                counts->branches, counts->reads + counts->writes);
    if (with_misses)
        text_printf(text, " %11ld %10ld", counts->first_misses, counts->last_misses);
    else
        text_printf(text, " %13ld", counts->mispredicted);
}

/* Starts the text afresh, with a table of the latest counts. */
static void start_picture(struct text *text, bool with_misses)
{
    text_free(text);
    text_printf(text, "  %-22s %12s %10s %10s%s", "function", "instructions", "branches",
                "accesses", with_misses ? "   L1 misses  L2 misses" : "  mispredicted");
    size_t key = with_misses ? COUNT(first_misses) : COUNT(instructions);
    qsort_r(functions.entries, functions.count, sizeof *functions.entries, by_count, &key);
    for (size_t i = 0; i < functions.count && i < MAX_FUNCTIONS_SHOWN; i++)
        add_row(text, functions.entries[i].name, &functions.entries[i].counts, with_misses);
    add_row(text, "(the C library)", &library, with_misses);
}

const char *cachegrind_picture(void)
{
    static struct text text;
    start_picture(&text, true);
    add_worst_line(&text, "misses most in L1", COUNT(first_misses));
    return text_string(&text);
}

const char *cachegrind_branch_picture(void)
{
    static struct text text;
    start_picture(&text, false);
    struct cache_counts total;
    profile_total(&total);
    if (total.mispredicted > total.branches / 10)
        add_worst_line(&text, "is mispredicted most", COUNT(mispredicted));
    else
        add_worst_line(&text, "branches most", COUNT(branches));
    return text_string(&text);
}
