/* Reads Cachegrind's output: "fl=FILE" and "fn=FUNCTION" lines, each followed by rows that hold a
 * line number and the counts that the "events:" line names. */
#include "profile.h"

#include <stdlib.h>
#include <string.h>

#define EVENTS "\nevents: Ir I1mr ILmr Dr D1mr DLmr Dw D1mw DLmw Bc Bcm Bi Bim"
#define STAND_IN "wrapped_"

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

void profile_add_counts(struct cache_counts *sum, const struct cache_counts *more, long sign)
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

static struct cache_counts *function_named(struct profile *profile, const char *name)
{
    for (size_t i = 0; i < profile->function_count; i++)
        if (strcmp(profile->functions[i].name, name) == 0)
            return &profile->functions[i].counts;
    profile->functions =
        resize_array(profile->functions, profile->function_count + 1, sizeof *profile->functions);
    profile->functions[profile->function_count] =
        (struct profile_function){.name = text_format("%s", name)};
    return &profile->functions[profile->function_count++].counts;
}

static struct cache_counts *counts_at(struct profile *profile, const char *path, int line)
{
    for (size_t i = 0; i < profile->line_count; i++)
        if (profile->lines[i].place.line == line && strcmp(profile->lines[i].place.path, path) == 0)
            return &profile->lines[i].counts;
    profile->lines = resize_array(profile->lines, profile->line_count + 1, sizeof *profile->lines);
    profile->lines[profile->line_count] =
        (struct profile_line){.place = {text_format("%s", path), line}};
    return &profile->lines[profile->line_count++].counts;
}

/* Code from a header is listed under that header, so a function is known for the student's by any
 * part of it that is in the student's files. */
static void find_functions(struct profile *profile, char *output, const char *end)
{
    bool is_students = false;
    for (char *row = output; row < end; row += strlen(row) + 1) {
        if (text_starts_with(row, "fl="))
            is_students = place_is_students(&(struct place){row + 3, 1});
        else if (text_starts_with(row, "fn=") && is_students)
            function_named(profile, row + 3);
    }
}

static bool is_the_kits(const char *path)
{
    return strstr(path, "/autograder/") || strstr(path, "/common/") || strstr(path, "/tests/") ||
           strstr(path, "/hidden/");
}

static struct cache_counts *sum_for(struct profile *profile, const char *path, const char *function)
{
    /* Its lines are too long for Valgrind to know their file. */
    if (strcmp(function, "history_erase") == 0)
        return NULL;
    if (text_starts_with(function, STAND_IN) && text_ends_with(path, "/stand_ins.c"))
        return function_named(profile, function + strlen(STAND_IN));
    const bool is_students = place_is_students(&(struct place){(char *)path, 1});
    for (size_t i = 0; i < profile->function_count; i++)
        if ((is_students || text_ends_with(path, ".h")) &&
            strcmp(profile->functions[i].name, function) == 0)
            return &profile->functions[i].counts;
    return is_the_kits(path) ? NULL : &profile->library;
}

bool profile_add(struct profile *profile, char *output, long sign)
{
    if (!strstr(output, EVENTS) || !strstr(output, "\nsummary:"))
        return false;
    const char *end = output + strlen(output);
    for (char *at = output; (at = strchr(at, '\n')); at++)
        *at = '\0';
    find_functions(profile, output, end);

    const char *path = "";
    bool is_students = false;
    struct cache_counts *sum = NULL;
    for (char *row = output; row < end; row += strlen(row) + 1) {
        if (sum && *row >= '0' && *row <= '9') {
            int line;
            const struct cache_counts counts = read_row(row, &line);
            profile_add_counts(sum, &counts, sign);
            if (is_students)
                profile_add_counts(counts_at(profile, path, line), &counts, sign);
        } else if (text_starts_with(row, "fl=")) {
            path = row + 3;
            is_students = place_is_students(&(struct place){row + 3, 1});
        } else if (text_starts_with(row, "fn=")) {
            sum = sum_for(profile, path, row + 3);
        }
    }
    return true;
}

void profile_free(struct profile *profile)
{
    for (size_t i = 0; i < profile->function_count; i++)
        free(profile->functions[i].name);
    for (size_t i = 0; i < profile->line_count; i++)
        free(profile->lines[i].place.path);
    free(profile->functions);
    free(profile->lines);
    *profile = (struct profile){0};
}
