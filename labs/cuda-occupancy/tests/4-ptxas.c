/* Task 4, on the recorded report and on made-up ones. */
#include "reports.h"

TASK(4);
CHECKER(plain);

TEST(recorded_report, 8, "registers, shared memory and spills are read from ptxas.txt")
{
    static const struct {
        const char *name;
        struct needs needs;
    } kernels[] = {{"blur_original", {32, 35904, 0, 0, 0}},
                   {"stir", {64, 0, 0, 0, 0}},
                   {"stir_capped", {32, 0, 240, 456, 480}},
                   {"tally", {14, 0, 128, 0, 0}}};
    static char report[8192];
    FILE *file = fopen("ptxas.txt", "r");
    CHECK(file, "ptxas.txt is missing from the lab's folder. Copy it back from the handout.");
    report[fread(report, 1, sizeof report - 1, file)] = '\0';
    fclose(file);
    for (size_t i = 0; i < sizeof kernels / sizeof kernels[0]; i++) {
        check_trying("reading %s from ptxas.txt", kernels[i].name);
        expect_needs(report, kernels[i].name, kernels[i].needs);
    }
}

TEST(any_report, 7, "other reports are read too, and a kernel that is absent is not found")
{
    enum {
        KERNELS = 4
    };
    static const char *const names[KERNELS] = {
        "sum_rows", "prefix_sum", "sum",
        "_ZN7imaging7filters23separable_gaussian_passILi7ELb1EEEvPfPKfiiNS0_11border_modeE"};
    static const char *const absent[] = {"transpose", "sum_row", "rows", "sm_90"};
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 20; trial++) {
        char report[4096];
        struct needs needs[KERNELS];
        long starts[KERNELS + 1] = {0};
        FILE *file = fmemopen(report, sizeof report, "w");
        CHECK(file, "The test could not make a report.");
        fputs("ptxas info    : 0 bytes gmem\n", file);
        for (int i = 0; i < KERNELS; i++) {
            needs[i] = invent_needs(&numbers);
            starts[i] = ftell(file);
            write_part(file, names[i], needs[i]);
        }
        starts[KERNELS] = ftell(file);
        fclose(file);

        for (int i = 0; i < KERNELS; i++) {
            check_trying(
                "reading %s from a report on %s, %s, %s and %s. Its part is\n%.*s\nand from that",
                names[i], names[0], names[1], names[2], names[3],
                (int)(starts[i + 1] - starts[i] - 1), report + starts[i]);
            expect_needs(report, names[i], needs[i]);
        }
        for (size_t i = 0; i < sizeof absent / sizeof absent[0]; i++) {
            check_trying("looking for %s in a report on %s, %s, %s and %s", absent[i], names[0],
                         names[1], names[2], names[3]);
            CHECK(!ptxas_read(report, absent[i], &needs[0]),
                  "Expected false, but got true.\nMatch the whole name, between its quotes.");
        }
    }

    char longest[LONGEST_NAME + 1] = "";
    char report[1024];
    memset(longest, 'k', LONGEST_NAME);
    const struct needs needs = invent_needs(&numbers);
    FILE *file = fmemopen(report, sizeof report, "w");
    CHECK(file, "The test could not make a report.");
    write_part(file, longest, needs);
    fclose(file);
    check_trying("reading a kernel whose name has %d characters", LONGEST_NAME);
    expect_needs(report, longest, needs);
}
