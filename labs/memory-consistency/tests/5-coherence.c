/* Task 5, a stretch: coherence messages. */
#include "check.h"
#include "coherence.h"
#include "generator.h"

#include <string.h>

TASK(5);
CHECKER(plain);

enum {
    LONGEST = 400,
    LONG_RUN = 100003
};

struct example {
    int cores;
    const char *accesses; /* "r0 w1" is a read by core 0, then a write by core 1, of one line. */
    struct traffic traffic;
    const char *rule;
};

static const struct example EXAMPLES[] = {
    {4, "", {0, 0, 0}, "Nothing happens, so nothing is sent."},
    {4, "r0", {1, 4, 2}, "A cache starts empty, so the first read is a miss."},
    {4, "r0 r0 r0", {1, 4, 2}, "A read of a Shared line is a hit."},
    {4, "w0 w0 r0 w0", {1, 4, 2}, "A Modified line stays so when its own core reads it."},
    {4, "r0 w0", {2, 7, 4}, "A write to a Shared line is a miss, but needs no data."},
    {1, "r0 w0", {2, 1, 4}, "With one core there is nobody to snoop."},
    {4, "r0 r1 r2", {3, 12, 6}, "Shared copies need not act on a read."},
    {4, "w0 r1 r0", {2, 8, 6}, "A read turns a Modified copy into a Shared one."},
    {4, "w0 r1 r2 w0", {4, 15, 14}, "A Modified copy that has been read is only Shared."},
    {4, "w0 w1 w0", {3, 12, 10}, "A write drops the other copy."},
    {8, "r1 r2 r3 w0 r1", {5, 40, 18}, "A write drops every other copy."}};

static void expect_traffic(struct traffic got, struct traffic expected, const char *rule)
{
    CHECK(got.misses == expected.misses && got.snooping == expected.snooping &&
              got.directory == expected.directory,
          "Expected %ld miss(es), with %ld message(s) under snooping and %ld with a directory,\n"
          "but got %ld, %ld and %ld. %s",
          expected.misses, expected.snooping, expected.directory, got.misses, got.snooping,
          got.directory, rule);
}

TEST(coherence_examples, 0, "short runs on one line cost what the protocol says")
{
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        const struct example *example = &EXAMPLES[i];
        struct access accesses[LONGEST] = {{0}};
        int count = 0;
        for (size_t at = 0; at < strlen(example->accesses); at += 3)
            accesses[count++] =
                (struct access){example->accesses[at + 1] - '0', 5, example->accesses[at] == 'w'};
        check_trying("counting \"%s\" on %d core(s), where w1 is a write by core 1",
                     example->accesses, example->cores);
        expect_traffic(coherence_count(example->cores, accesses, count), example->traffic,
                       example->rule);
    }
}

static void expect_long_run(void)
{
    static struct access accesses[LONG_RUN];
    for (int i = 0; i < LONG_RUN; i++)
        accesses[i] = (struct access){i % 2, 0, true};
    check_trying("counting %d writes of one line, by two cores in turn", LONG_RUN);
    expect_traffic(coherence_count(2, accesses, LONG_RUN),
                   (struct traffic){LONG_RUN, 2L * LONG_RUN, 4L * LONG_RUN - 2},
                   "Each write but the first drops the other copy.");
}

TEST(coherence_at_scale, 0, "every one of many cores and lines is tracked separately")
{
    struct access accesses[LONGEST];
    for (int core = 0; core < MOST_CACHES; core++)
        accesses[core] = (struct access){core, LINES - 1, false};
    accesses[MOST_CACHES] = (struct access){0, LINES - 1, true};
    check_trying("counting a read of one line by each of 64 cores, then a write by core 0");
    expect_traffic(coherence_count(MOST_CACHES, accesses, MOST_CACHES + 1),
                   (struct traffic){65, 4159, 256}, "The write drops 63 copies.");

    struct generator numbers = {check_seed()};
    for (int i = 0; i < LONGEST; i++) {
        accesses[i].core = (int)generator_below(&numbers, 7);
        accesses[i].line = (int)generator_below(&numbers, LINES);
        accesses[i].writes = generator_below(&numbers, 3) == 0;
    }
    check_trying("counting %d seeded accesses together, and then line by line", LONGEST);
    struct traffic sum = {0, 0, 0};
    for (int line = 0; line < LINES; line++) {
        struct access own[LONGEST];
        int count = 0;
        for (int i = 0; i < LONGEST; i++)
            if (accesses[i].line == line)
                own[count++] = accesses[i];
        const struct traffic part = coherence_count(7, own, count);
        sum.misses += part.misses;
        sum.snooping += part.snooping;
        sum.directory += part.directory;
    }
    expect_traffic(coherence_count(7, accesses, LONGEST), sum, "No line affects another.");
    expect_long_run();
}
