/* The promises of maps.h, as properties. Later tasks build on the maps, so their tests use these
 * too, to tell a fault in task 1 from a fault of their own. */
#ifndef LINES_H
#define LINES_H

#include "check.h"
#include "labkit_helpers.h"
#include "words.h"

#include <stdbool.h>

/* The earlier task that is being checked on behalf of a later one, or 0. */
static int earlier_task;

static inline const char *blame(void)
{
    static const char *const notes[] = {
        "", "This is a fault in task 1 (maps.c), which this task builds on. Fix that first.\n",
        "This is a fault in task 2 (board.c), which this task builds on. Fix that first.\n"};
    return notes[earlier_task];
}

#define EXPECT(condition, format, ...) CHECK(condition, "%s" format, blame(), __VA_ARGS__)

/* A crash shows only this, so it names the task too. */
static inline void trying_maps(struct words words)
{
    if (earlier_task)
        check_trying("first checking task %d, on %s", earlier_task, words.text);
    else
        check_trying("mapping %s", words.text);
}

/* Whether a block that has `length` elements so far must end here. */
static inline bool is_full(struct distribution line, int64_t length)
{
    if (line.pattern == BLOCK)
        return length * line.p >= line.n;
    return line.pattern == CYCLIC || length == line.b;
}

/* For a message: the length at which a block is full. */
static inline int64_t full_length(struct distribution line)
{
    int64_t length = 1;
    while (!is_full(line, length))
        length++;
    return length;
}

/* Owners come in runs of one block, and each run belongs to the next rank. */
static inline void expect_owners(struct distribution line)
{
    int expected = 0;
    int64_t length = 0;
    for (int64_t i = 0; i < line.n; i++, length++) {
        if (i > 0 && is_full(line, length)) {
            expected = expected == line.p - 1 ? 0 : expected + 1;
            length = 0;
        }
        const int owner = map_owner(line, i);
        EXPECT(
            owner == expected,
            "map_owner gives %d for element %ld, but should give %d: blocks have a width of %ld.\n"
            "Your owners, from element 0: %s",
            owner, i, expected, line.pattern == BLOCK_CYCLIC ? line.b : full_length(line),
            owner_marks(line).text);
    }
}

/* Looks at every element and every rank. p is at most twice MAX_RANKS. */
static inline void expect_line(struct distribution line)
{
    trying_maps(line_words(line));
    expect_owners(line);
    int64_t held[2 * MAX_RANKS] = {0};
    for (int64_t i = 0; i < line.n; i++) {
        const int owner = map_owner(line, i);
        const int64_t local = map_local(line, i);
        EXPECT(local == held[owner],
               "map_local gives %ld for element %ld, but should give %ld:\n"
               "that is how many elements rank %d holds before this element.\n"
               "The owners, from element 0: %s",
               local, i, held[owner], owner, owner_marks(line).text);
        const int64_t global = map_global(line, owner, local);
        EXPECT(global == i, "map_global gives %ld for index %ld of rank %d, which is element %ld.",
               global, local, owner, i);
        held[owner]++;
    }
    for (int rank = 0; rank < line.p; rank++)
        EXPECT(map_count(line, rank) == held[rank],
               "map_count gives %ld for rank %d, but the number of elements that it owns is %ld.\n"
               "The owners, from element 0: %s",
               map_count(line, rank), rank, held[rank], line.n ? owner_marks(line).text : "none");
}

/* Every n up to most_n, on 1 to 9 ranks, with every b up to n + 1, which only one pattern may
 * heed. The empty array comes last. */
static inline void expect_small_lines(enum pattern pattern, int most_n)
{
    for (int step = 1; step <= most_n + 1; step++) {
        const int n = step > most_n ? 0 : step;
        for (int p = 1; p <= 9; p++)
            for (int b = pattern == BLOCK_CYCLIC ? 1 : 0; b <= n + 1; b++)
                expect_line((struct distribution){pattern, n, p, b});
    }
}

/* For a later task, before it uses this distribution. */
static inline void need_line(struct distribution line)
{
    earlier_task = 1;
    expect_line(line);
    earlier_task = 0;
}

static inline void need_small_lines(void)
{
    earlier_task = 1;
    for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++)
        expect_small_lines(pattern, 12);
    earlier_task = 0;
}

#endif
