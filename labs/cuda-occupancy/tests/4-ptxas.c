/* Task 4, on the recorded report and on made-up ones. */
#include "labkit_helpers.h"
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

/* Each kernel is read back from a report on all of them. */
static void expect_each_read(const char *const *names, int count, struct generator *numbers)
{
    static const char *const absent[] = {"transpose", "sum_row", "rows", "sm_90"};
    struct report report = invent_report(names, count, numbers);
    for (int i = 0; i < count; i++) {
        const struct part *part = &report.parts[i];
        check_trying("reading kernel %d of %d in a report. Its part is\n%.*s\nand from that", i + 1,
                     count, (int)(part[1].start - part->start - 1), report.text + part->start);
        expect_needs(report.text, names[i], part->needs);
    }
    for (size_t i = 0; i < COUNT(absent); i++)
        expect_absent(report.text, absent[i]);
    report_free(&report);
}

/* The names differ only in their last character. */
static void expect_longest_names(struct generator *numbers)
{
    char names[3][LONGEST_NAME + 1] = {""};
    for (int i = 0; i < 3; i++) {
        memset(names[i], 'k', LONGEST_NAME);
        names[i][LONGEST_NAME - 1] = (char)('a' + i);
    }
    struct report report = invent_report((const char *[]){names[0], names[1]}, 2, numbers);
    for (int i = 0; i < 2; i++) {
        check_trying(
            "reading kernel %d of 2, whose names have %d characters and differ in the last", i + 1,
            LONGEST_NAME);
        expect_needs(report.text, names[i], report.parts[i].needs);
    }
    expect_absent(report.text, names[2]);
    report_free(&report);
}

static void expect_long_report(struct generator *numbers)
{
    enum {
        KERNELS = 1200
    };
    static char texts[KERNELS][sizeof "kernel_number_1234"];
    static const char *names[KERNELS];
    for (int i = 0; i < KERNELS; i++) {
        snprintf(texts[i], sizeof texts[i], "kernel_number_%d", i);
        names[i] = texts[i];
    }
    struct report report = invent_report(names, KERNELS, numbers);
    for (int i = 0; i < KERNELS; i += KERNELS - 1) {
        check_trying("reading %s from a report on %d kernels", names[i], KERNELS);
        expect_needs(report.text, names[i], report.parts[i].needs);
    }
    report_free(&report);
}

TEST(any_report, 7, "other reports are read too, and a kernel that is absent is not found")
{
    static const char *const names[] = {
        "sum_rows", "prefix_sum", "sum", "smem_2_registers",
        "_ZN7imaging7filters23separable_gaussian_passILi7ELb1EEEvPfPKfiiNS0_11border_modeE"};
    struct generator numbers = {check_seed()};
    for (int trial = 0; trial < 20; trial++)
        expect_each_read(names, COUNT(names), &numbers);
    expect_each_read(names, 0, &numbers);
    expect_longest_names(&numbers);
    expect_long_report(&numbers);
}
