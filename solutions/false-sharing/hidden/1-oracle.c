/* Task 1: seeded cases, against oracles that look at every byte. */
#include "check.h"
#include "generator.h"
#include "layout.h"

#include <inttypes.h>

TASK(1);
CHECKER(plain);

enum {
    CASES = 2000,
    MAX_BYTES = 3 * LINE_BYTES
};

static uintptr_t far_address(struct generator *numbers)
{
    return (uintptr_t)(generator_next(numbers) >> 2);
}

/* Half of the sizes are tiny, since that is where the special cases are. */
static size_t any_size(struct generator *numbers)
{
    return generator_below(numbers, generator_below(numbers, 2) ? 4 : MAX_BYTES);
}

static bool bytes_meet(uintptr_t first, size_t first_size, uintptr_t second, size_t second_size)
{
    for (size_t i = 0; i < first_size; i++)
        for (size_t j = 0; j < second_size; j++)
            if ((first + i) / LINE_BYTES == (second + j) / LINE_BYTES)
                return true;
    return false;
}

static bool records_meet(uintptr_t start, size_t size, size_t stride, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (bytes_meet(start + (i - 1) * stride + size - 1, 1, start + i * stride, size))
            return true;
    return false;
}

static bool meet_somewhere(size_t size, size_t stride, size_t alignment)
{
    for (uintptr_t start = 0; start < LINE_BYTES; start += alignment)
        if (records_meet(start, size, stride, 2))
            return true;
    return false;
}

static void check_truth(bool got, bool expected)
{
    CHECK(got == expected, "Expected %s.", expected ? "true, got false" : "false, got true");
}

TEST(lines_of_an_object, 4, "lines_touched counts the lines that an object lies in")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < CASES; i++) {
        const uintptr_t address = far_address(&numbers);
        const size_t size = any_size(&numbers);
        size_t expected = 0;
        for (size_t byte = 0; byte < size; byte++)
            expected += byte == 0 || (address + byte) % LINE_BYTES == 0;
        check_trying("calling lines_touched(%" PRIuPTR ", %zu)", address, size);
        const size_t lines = lines_touched(address, size);
        CHECK(lines == expected, "Expected %zu, got %zu.", expected, lines);
    }
}

TEST(two_objects, 5, "share_a_line tells objects in one line from those that are only close")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < CASES; i++) {
        const uintptr_t base = far_address(&numbers);
        const uintptr_t first = base + generator_below(&numbers, MAX_BYTES);
        uintptr_t second = base + generator_below(&numbers, MAX_BYTES);
        if (i % 10 == 9)
            second += UINTPTR_MAX / 2 + 1;
        const size_t first_size = any_size(&numbers);
        const size_t second_size = any_size(&numbers);
        check_trying("calling share_a_line(%" PRIuPTR ", %zu, %" PRIuPTR ", %zu)", first,
                     first_size, second, second_size);
        check_truth(share_a_line(first, first_size, second, second_size),
                    bytes_meet(first, first_size, second, second_size));
    }
}

TEST(array_of_records, 6, "records_share finds any two records of an array in one line")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < 5 * CASES; i++) {
        const uintptr_t start = far_address(&numbers);
        const size_t size = 1 + any_size(&numbers);
        const size_t stride = size + generator_below(&numbers, LINE_BYTES + 8);
        const size_t count = generator_below(&numbers, i % 2 ? 5 : 2 * LINE_BYTES);
        check_trying("calling records_share(%" PRIuPTR ", %zu, %zu, %zu)", start, size, stride,
                     count);
        check_truth(records_share(start, size, stride, count),
                    records_meet(start, size, stride, count));
    }
}

TEST(smallest_stride, 5, "safe_stride pads just enough for the unluckiest start")
{
    struct generator numbers = {check_seed()};
    for (int i = 0; i < CASES / 10; i++) {
        const size_t size = 1 + generator_below(&numbers, MAX_BYTES);
        for (size_t alignment = 1; alignment <= LINE_BYTES; alignment *= 2) {
            size_t expected = alignment;
            while (expected < size || meet_somewhere(size, expected, alignment))
                expected += alignment;
            check_trying("calling safe_stride(%zu, %zu)", size, alignment);
            const size_t stride = safe_stride(size, alignment);
            CHECK(stride == expected, "Expected %zu, got %zu.", expected, stride);
        }
    }
}
