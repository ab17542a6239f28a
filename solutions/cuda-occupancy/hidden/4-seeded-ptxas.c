/* Task 4 on reports that are written from seeded names and needs. */
#include "tests/reports.h"

TASK(4);
CHECKER(plain);

enum {
    TRIES = 24,
    KERNELS = 4
};

struct name {
    char text[LONGEST_NAME + 1];
};

static struct name any_name(struct generator *numbers, int length)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzEIPZ_0123456789";
    struct name name = {""};
    for (int i = 0; i < length; i++)
        name.text[i] = letters[generator_below(numbers, i == 0 ? 26 : sizeof letters - 1)];
    return name;
}

/* Reads each kernel back from a report on all of them. The report lasts until the next call. In
 * one like ptxas.txt, no kernel has both a stack and shared memory. */
static const char *expect_read_back(const struct name *names, bool like_recorded,
                                    struct generator *numbers)
{
    static char report[8192];
    struct needs needs[KERNELS];
    FILE *file = fmemopen(report, sizeof report, "w");
    CHECK(file, "The test could not make a report.");
    fputs("ptxas info    : 0 bytes gmem\n", file);
    for (int i = 0; i < KERNELS; i++) {
        needs[i] = invent_needs(numbers);
        if (like_recorded && needs[i].stack_bytes > 0)
            needs[i].shared_bytes = 0;
        write_part(file, names[i].text, needs[i]);
    }
    fclose(file);
    for (int i = 0; i < KERNELS; i++) {
        check_trying("reading kernel %d of %d, %s", i + 1, KERNELS, names[i].text);
        expect_needs(report, names[i].text, needs[i]);
    }
    return report;
}

TEST(recorded_report, 8, "the needs of any kernel are read from any report")
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < TRIES; trial++) {
        struct name names[KERNELS];
        for (int i = 0; i < KERNELS; i++) /* No two have one length, so no two are the same. */
            names[i] = any_name(&numbers, 6 + KERNELS * (int)generator_below(&numbers, 2) + i);
        expect_read_back(names, true, &numbers);
    }
}

TEST(any_report, 7, "only a kernel's whole name finds it")
{
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < TRIES; trial++) {
        const int length = trial == TRIES - 1 ? LONGEST_NAME - 2 : 6 + trial;
        const struct name stem = any_name(&numbers, length);
        static const char *const around[KERNELS][2] = {
            {"", "_2"}, {"a_", ""}, {"", "_3"}, {"", ""}};
        struct name names[KERNELS];
        for (int i = 0; i < KERNELS; i++)
            snprintf(names[(i + trial) % KERNELS].text, sizeof stem.text, "%s%.*s%s", around[i][0],
                     length, stem.text, around[i][1]);
        const char *report = expect_read_back(names, false, &numbers);

        struct name longer = stem;
        longer.text[length] = '_';
        expect_absent(report, longer.text);
        expect_absent(report, stem.text + 1);
        expect_absent(report, "sm_90");
    }
}
