/* Task 4, on the recorded report and on made-up ones. */
#include "check.h"
#include "generator.h"
#include "ptxas.h"

#include <stdio.h>

TASK(4);
CHECKER(plain);

static void expect_field(const char *field, int expected, int got, const char *advice)
{
    CHECK(got != -1, "Expected %s = %d, but it was not written.\nSet every field, even to 0.",
          field, expected);
    CHECK(got == expected, "Expected %s = %d, but got %d.\n%s", field, expected, got, advice);
}

static void expect_needs(const char *report, const char *kernel, struct needs expected)
{
    struct needs got = {-1, -1, -1, -1, -1};
    CHECK(ptxas_read(report, kernel, &got), "The report has %s, but ptxas_read returned false.",
          kernel);
    expect_field("registers", expected.registers, got.registers,
                 "Is that the figure of another kernel, perhaps one with a longer name?");
    expect_field(
        "shared_bytes", expected.shared_bytes, got.shared_bytes,
        "smem is last on its line, or absent. Did the search run on into the next kernel?");
    expect_field("stack_bytes", expected.stack_bytes, got.stack_bytes,
                 "It is the number before \"bytes stack frame\".");
    expect_field("spill_store_bytes", expected.spill_store_bytes, got.spill_store_bytes,
                 "A stack frame is not a spill, and stores are not loads.");
    expect_field("spill_load_bytes", expected.spill_load_bytes, got.spill_load_bytes,
                 "A stack frame is not a spill, and stores are not loads.");
}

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

static struct needs invent_needs(struct generator *numbers)
{
    struct needs needs = {.registers = 1 + (int)generator_below(numbers, 255)};
    if (generator_below(numbers, 2))
        needs.shared_bytes = 4 + 4 * (int)generator_below(numbers, 12288);
    if (generator_below(numbers, 2)) {
        needs.stack_bytes = 8 + 8 * (int)generator_below(numbers, 200);
        needs.spill_store_bytes = 4 * (int)generator_below(numbers, 400);
        needs.spill_load_bytes = 4 * (int)generator_below(numbers, 400);
    }
    return needs;
}

static void write_part(FILE *report, const char *name, struct needs needs)
{
    fprintf(report,
            "ptxas info    : Compiling entry function '%s' for 'sm_90'\n"
            "ptxas info    : Function properties for %s\n"
            "    %d bytes stack frame, %d bytes spill stores, %d bytes spill loads\n"
            "ptxas info    : Used %d registers, used %d barriers",
            name, name, needs.stack_bytes, needs.spill_store_bytes, needs.spill_load_bytes,
            needs.registers, needs.shared_bytes > 0);
    if (needs.stack_bytes > 0)
        fprintf(report, ", %d bytes cumulative stack size", needs.stack_bytes);
    if (needs.shared_bytes > 0)
        fprintf(report, ", %d bytes smem", needs.shared_bytes);
    fputs("\nptxas info    : Compile time = 1.250 ms\n", report);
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
}
