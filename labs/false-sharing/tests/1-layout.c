/* Task 1: worked cases, each moved by whole lines to many places in memory. */
#include "check.h"
#include "checkers/core/huge.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "layout.h"

#include <inttypes.h>

TASK(1);
CHECKER(plain);

enum {
    PLACES = 50,
    /* An answer that walks along a huge object is let off after this much. */
    PATIENCE = 100000
};

#define FOUR_GIB ((size_t)1 << 32)
#define LAST_LINE (UINTPTR_MAX - (LINE_BYTES - 1))

/* The start of a line: 0 at first, so that a failure has small numbers, then one far away. */
static uintptr_t line_start(int place)
{
    const uint64_t number = generator_mix(check_seed() + (uint64_t)place) >> 24;
    return place == 0 ? 0 : (uintptr_t)number * LINE_BYTES;
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void check_lines(uintptr_t address, size_t size, size_t expected)
{
    check_trying("calling lines_touched(%" PRIuPTR ", %zu)", address, size);
    const size_t lines = lines_touched(address, size);
    CHECK(lines == expected, "Expected %zu, got %zu.%s", expected, lines,
          address + size == 0 ? " The object ends at the largest address." : "");
}

TEST(lines_of_an_object, 4, "lines_touched counts the lines that an object lies in")
{
    static const struct {
        size_t address, size, lines;
    } cases[] = {{0, 1, 1},    {0, 8, 1},    {0, 64, 1},    {0, 65, 2},    {1, 64, 2},
                 {56, 8, 1},   {60, 8, 2},   {63, 1, 1},    {63, 2, 2},    {48, 24, 2},
                 {40, 24, 1},  {0, 0, 0},    {17, 0, 0},    {64, 128, 2},  {63, 66, 3},
                 {127, 65, 2}, {130, 61, 1}, {16, 997, 16}, {0, 4096, 64}, {16, 4096, 65}};
    for (int place = 0; place < PLACES; place++)
        for (int i = 0; i < COUNT(cases); i++)
            check_lines(line_start(place) + cases[i].address, cases[i].size, cases[i].lines);
    check_lines(UINTPTR_MAX, 1, 1);
    check_lines(LAST_LINE - 1, LINE_BYTES + 1, 2);
    check_lines(63, 100003, 1564);
    huge_pass_after(PATIENCE);
    check_lines(63, LINE_BYTES * FOUR_GIB + 2, FOUR_GIB + 2);
}

static void check_pair(uintptr_t first, size_t first_size, uintptr_t second, size_t second_size,
                       bool expected)
{
    check_trying("calling share_a_line(%" PRIuPTR ", %zu, %" PRIuPTR ", %zu)", first, first_size,
                 second, second_size);
    const bool shared = share_a_line(first, first_size, second, second_size);
    CHECK(shared == expected, "Expected %s, got %s.", truth(expected), truth(shared));
}

TEST(two_objects, 5, "share_a_line tells objects in one line from those that are only close")
{
    static const struct {
        size_t first, first_size, second, second_size;
        bool shared;
    } cases[] = {{0, 8, 8, 8, true},        {0, 8, 56, 8, true},     {0, 8, 64, 8, false},
                 {56, 8, 64, 8, false},     {63, 1, 64, 1, false},   {60, 8, 120, 8, true},
                 {0, 64, 64, 64, false},    {16, 64, 80, 64, true},  {48, 24, 112, 24, true},
                 {32, 24, 96, 24, false},   {0, 1000, 500, 4, true}, {0, 129, 191, 1, true},
                 {0, 128, 191, 1, false},   {5, 3, 5, 3, true},      {8, 0, 0, 64, false},
                 {0, 0, 0, 8, false},       {70, 0, 70, 0, false},   {0, 8, 4096, 8, false},
                 {100, 200, 200, 200, true}};
    for (int place = 0; place < PLACES; place++) {
        for (int i = 0; i < COUNT(cases); i++) {
            const uintptr_t first = line_start(place) + cases[i].first;
            const uintptr_t second = line_start(place) + cases[i].second;
            check_pair(first, cases[i].first_size, second, cases[i].second_size, cases[i].shared);
            check_pair(second, cases[i].second_size, first, cases[i].first_size, cases[i].shared);
        }
    }
    check_pair(0, 8, UINTPTR_MAX / 2 + 1, 8, false);
    check_pair(LAST_LINE, 1, UINTPTR_MAX, 1, true);
    check_pair(UINTPTR_MAX, 1, LAST_LINE, 1, true);
    check_pair(LAST_LINE, LINE_BYTES, 0, 8, false);
    check_pair(LAST_LINE - 8, 8, LAST_LINE, LINE_BYTES, false);
    huge_pass_after(PATIENCE);
    check_pair(0, FOUR_GIB + 8, 1000, 8, true);
    check_pair(FOUR_GIB + 60, 1, 0, FOUR_GIB + 8, true);
}

static void check_records(uintptr_t start, size_t size, size_t stride, size_t count, bool expected)
{
    check_trying("calling records_share(%" PRIuPTR ", %zu, %zu, %zu)", start, size, stride, count);
    const bool shared = records_share(start, size, stride, count);
    CHECK(shared == expected, "Expected %s, got %s.", truth(expected), truth(shared));
}

TEST(array_of_records, 6, "records_share finds any two records of an array in one line")
{
    static const struct {
        size_t start, size, stride, count;
        bool shared;
    } cases[] = {{0, 8, 8, 2, true},       {0, 8, 8, 1, false},     {0, 8, 8, 0, false},
                 {56, 8, 8, 2, false},     {56, 8, 8, 3, true},     {0, 24, 32, 2, true},
                 {32, 24, 32, 2, false},   {32, 24, 32, 3, true},   {0, 24, 64, 101, false},
                 {16, 24, 64, 101, false}, {40, 24, 64, 7, false},  {41, 24, 64, 2, true},
                 {48, 24, 64, 2, true},    {56, 8, 64, 101, false}, {0, 64, 64, 5, false},
                 {16, 64, 64, 2, true},    {0, 24, 72, 7, false},   {0, 24, 72, 8, true},
                 {48, 24, 80, 101, false}, {0, 100, 128, 9, false}, {32, 100, 128, 2, true},
                 {63, 1, 63, 64, false},   {63, 1, 63, 65, true}};
    for (int place = 0; place < PLACES; place++)
        for (int i = 0; i < COUNT(cases); i++)
            check_records(line_start(place) + cases[i].start, cases[i].size, cases[i].stride,
                          cases[i].count, cases[i].shared);
    check_records(LAST_LINE, 32, 32, 2, true);
    check_records(LAST_LINE - LINE_BYTES, LINE_BYTES, LINE_BYTES, 2, false);
    huge_pass_after(PATIENCE);
    check_records(0, 8, FOUR_GIB + 8, 3, false);
    check_records(56, 8, 8, FOUR_GIB + 2, true);
    check_records(0, FOUR_GIB + 8, FOUR_GIB + 16, 2, true);
    check_records(0, 24, 64, FOUR_GIB + 2, false);
}

static void check_stride(size_t size, size_t alignment, size_t expected)
{
    check_trying("calling safe_stride(%zu, %zu)", size, alignment);
    const size_t stride = safe_stride(size, alignment);
    CHECK(stride == expected, "Expected %zu, got %zu.", expected, stride);
}

TEST(smallest_stride, 5, "safe_stride pads just enough for the unluckiest start")
{
    static const struct {
        size_t size, alignment, stride;
    } cases[] = {{8, 64, 64},  {24, 64, 64}, {64, 64, 64}, {65, 64, 128}, {8, 16, 64},
                 {16, 16, 64}, {17, 16, 80}, {24, 16, 80}, {64, 16, 112}, {24, 32, 64},
                 {33, 32, 96}, {8, 8, 64},   {24, 8, 80},  {10, 4, 72},   {7, 2, 70},
                 {1, 1, 64},   {24, 1, 87}};
    /* A whole line more of record takes a whole line more of stride. */
    for (size_t more = 0; more < (size_t)PLACES * LINE_BYTES; more += LINE_BYTES)
        for (int i = 0; i < COUNT(cases); i++)
            check_stride(cases[i].size + more, cases[i].alignment, cases[i].stride + more);
    huge_pass_after(PATIENCE);
    check_stride(FOUR_GIB + 24, 16, FOUR_GIB + 80);
}
