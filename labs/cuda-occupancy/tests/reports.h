/* Makes up reports of ptxas, and checks what is read from them. */
#ifndef REPORTS_H
#define REPORTS_H

#include "check.h"
#include "generator.h"
#include "ptxas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 200
};

static inline void expect_field(const char *field, int expected, int got, const char *advice)
{
    CHECK(got != -1, "Expected %s = %d, but it was not written.\nSet every field, even to 0.",
          field, expected);
    CHECK(got == expected, "Expected %s = %d, but got %d.\n%s", field, expected, got, advice);
}

/* It gets copies with no room to spare, so that a read past the end is noticed. */
static inline bool try_read(const char *report, const char *kernel, struct needs *needs)
{
    char *text = strdup(report);
    char *name = strdup(kernel);
    CHECK(text && name, "The test could not copy the report.");
    const bool found = ptxas_read(text, name, needs);
    CHECK(strcmp(text, report) == 0, "It changed the report, which is an input.");
    free(text);
    free(name);
    return found;
}

static inline void expect_absent(const char *report, const char *kernel)
{
    struct needs needs;
    check_trying("looking for %s, which is no kernel's whole name", kernel);
    CHECK(!try_read(report, kernel, &needs),
          "Expected false, but got true.\nMatch the whole name, between its quotes.");
}

static inline void expect_needs(const char *report, const char *kernel, struct needs expected)
{
    struct needs got = {-1, -1, -1, -1, -1};
    CHECK(try_read(report, kernel, &got), "The report has %s, but ptxas_read returned false.",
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

static inline struct needs invent_needs(struct generator *numbers)
{
    struct needs needs = {.registers = 1 + (int)generator_below(numbers, 255)};
    if (generator_below(numbers, 2))
        needs.shared_bytes = 4 + 4 * (int)generator_below(numbers, 12288);
    if (generator_below(numbers, 2)) {
        const uint32_t most = generator_below(numbers, 4) ? 400 : 60000;
        needs.stack_bytes = 8 + 8 * (int)generator_below(numbers, most);
        needs.spill_store_bytes = 4 * (int)generator_below(numbers, most);
        needs.spill_load_bytes = 4 * (int)generator_below(numbers, most);
    }
    return needs;
}

static inline void write_part(FILE *report, const char *name, struct needs needs)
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

struct part {
    long start;
    struct needs needs;
};

/* A last part, with no needs, marks the end of the text. */
struct report {
    char *text;
    struct part *parts;
};

static inline struct report invent_report(const char *const *names, int count,
                                          struct generator *numbers)
{
    struct report report = {NULL, (struct part *)calloc((size_t)count + 1, sizeof *report.parts)};
    size_t length = 0;
    FILE *file = open_memstream(&report.text, &length);
    CHECK(file && report.parts, "The test could not make a report.");
    fputs("ptxas info    : 0 bytes gmem\n", file);
    for (int i = 0; i < count; i++) {
        report.parts[i] = (struct part){ftell(file), invent_needs(numbers)};
        write_part(file, names[i], report.parts[i].needs);
    }
    report.parts[count].start = ftell(file);
    fclose(file);
    return report;
}

static inline void report_free(struct report *report)
{
    free(report->text);
    free(report->parts);
}

#endif
