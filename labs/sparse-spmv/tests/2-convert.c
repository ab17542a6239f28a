/* Task 2: from a list of entries to compressed rows. */
#include "convert.h"
#include "samples.h"

TASK(2);
CHECKER(memory);

enum {
    LARGE_ROWS = 701,
    LARGE_COLUMNS = 1511,
    VAST = 66000 /* Its square does not fit 32 bits. */
};

static int entries_in_row(const struct coo *coo, int row)
{
    int count = 0;
    for (int i = 0; i < coo->count; i++)
        count += coo->entries[i].row == row;
    return count;
}

static void check_row_ptr(const struct coo *coo, const struct csr *got, const struct csr *expected)
{
    CHECK(got->row_ptr[0] == 0, "Expected 0 in row_ptr[0], got %d. %s", got->row_ptr[0],
          got->row_ptr[0] == POISON_INT ? "It was never written." : "Does your scan pass task 1?");
    for (int row = 0; row < expected->rows; row++) {
        const int length = expected->row_ptr[row + 1] - expected->row_ptr[row];
        const int end = got->row_ptr[row + 1];
        if (end == expected->row_ptr[row + 1])
            continue;
        const int listed = entries_in_row(coo, row);
        const char *cause = "row_ptr is the exclusive scan of the rows' counts.";
        if (length == 0 || (row + 1 < expected->rows && entries_in_row(coo, row + 1) == 0))
            cause =
                "An empty row needs its element of row_ptr too: it starts where the next row does.";
        if (listed > length && end - got->row_ptr[row] > length &&
            end - got->row_ptr[row] <= listed)
            cause = "Some entries are at the same place. They must become one non-zero.";
        if (length > 0 && end >= got->row_ptr[row] && end - got->row_ptr[row] < length)
            cause = "A non-zero is missing. Entries merge only if both row and column are the "
                    "same, and\n"
                    "a value of 0 is kept.";
        CHECK(
            false,
            "Expected %d in row_ptr[%d], got %d%s.\nRow %d has %d in the list, in %d column%s.\n%s",
            expected->row_ptr[row + 1], row + 1, end, end == POISON_INT ? " (never written)" : "",
            row, listed, length, plural(length), cause);
    }
}

static void check_row(const struct csr *got, const struct csr *expected, int row)
{
    for (int k = expected->row_ptr[row]; k < expected->row_ptr[row + 1]; k++)
        CHECK(got->column[k] == expected->column[k],
              "Expected %d in column[%d], which belongs to row %d, got %d.\n"
              "The list may come in any order. The rows must not, nor the columns within a row.",
              expected->column[k], k, row, got->column[k]);
    for (int k = expected->row_ptr[row]; k < expected->row_ptr[row + 1]; k++)
        CHECK(got->value[k] == expected->value[k],
              "Expected %g in value[%d], for row %d and column %d, got %g.\n"
              "A value moves with its column, and entries at the same place add up.",
              expected->value[k], k, row, expected->column[k], got->value[k]);
}

static void convert(const struct coo *coo, const struct csr *expected)
{
    struct coo given = *coo;
    given.entries = copy_of(coo->entries, coo->count, sizeof *coo->entries);
    const struct csr room = {coo->rows, coo->columns, poisoned_array(coo->rows + 1, sizeof(int)),
                             poisoned_array(coo->count, sizeof(int)),
                             poisoned_array(coo->count, sizeof(double))};
    struct csr got = room;
    CHECK(coo_to_csr(&given, &got), "coo_to_csr returned false, but memory had not run out.");
    CHECK(got.row_ptr == room.row_ptr && got.column == room.column && got.value == room.value,
          "coo_to_csr replaced one of csr's arrays. Fill those that the caller has allocated.");
    CHECK(memcmp(given.entries, coo->entries, (size_t)coo->count * sizeof *coo->entries) == 0,
          "The caller's list of entries was changed. Work on a copy.");
    check_row_ptr(coo, &got, expected);
    for (int row = 0; row < coo->rows; row++)
        check_row(&got, expected, row);
    check_no_leak();
    free(given.entries);
    free_csr(&room);
}

static void convert_sample(struct sample sample, enum disorder disorder, int threads)
{
    static const char *const words[] = {"in order", "shuffled", "shuffled, with repeats"};
    const struct coo coo = take_apart(&sample, disorder);
    check_trying("converting a %d by %d matrix from a list of %d (%s), on a team of %d", coo.rows,
                 coo.columns, coo.count, words[disorder], threads);
    convert(&coo, &sample.csr);
    free(coo.entries);
    free_sample(&sample);
}

static void convert_in_order(int rows, int threads)
{
    convert_sample(small_sample(rows), IN_ORDER, threads);
    convert_sample(make_sample(rows, 0, short_or_empty), IN_ORDER, threads);
}

static void convert_shuffled(int rows, int threads)
{
    convert_sample(small_sample(rows), SHUFFLED, threads);
}

/* With one column, neighbours in the sorted list differ only in their row. */
static void convert_repeated(int rows, int threads)
{
    convert_sample(small_sample(rows), REPEATED, threads);
    convert_sample(make_sample(rows, 1, short_or_empty), REPEATED, threads);
}

static int one_full_row(int row, int rows, struct generator *numbers)
{
    return row == rows / 3 ? LARGE_COLUMNS : generator_between(numbers, 0, 2);
}

/* Row times columns plus column is negative as an int for the second place, and wraps around to 0
 * for the third. */
static void convert_vast(void)
{
    check_trying("converting 3 entries of a %d by %d matrix, where a row times the number of\n"
                 "columns may not fit 32 bits",
                 VAST, VAST);
    const int middle = VAST / 2;
    const int late = (int)((1LL << 32) / VAST);
    int columns[] = {0, 5, (int)((1LL << 32) % VAST)};
    struct entry entries[] = {{late, columns[2], 3}, {0, columns[0], 1}, {middle, columns[1], 2}};
    int *row_ptr = poisoned_array(VAST + 1, sizeof *row_ptr);
    for (int row = 0; row <= VAST; row++)
        row_ptr[row] = (row > 0) + (row > middle) + (row > late);
    memory_use_threads(1);
    schedules_allow_steps(2L * VAST * CONVERT_WORK);
    convert(&(struct coo){VAST, VAST, 3, entries},
            &(struct csr){VAST, VAST, row_ptr, columns, (double[]){1, 2, 3}});
    free(row_ptr);
}

TEST(convert_in_order, 8, "a sorted list becomes compressed rows, empty ones too")
{
    schedules_set_count(SCHEDULES / 2);
    check_trying("converting the matrix in README.md, whose rows have 2, 1 and 2 non-zeros");
    struct entry entries[] = {{0, 0, 4}, {0, 3, 7}, {1, 1, 5}, {2, 0, 6}, {2, 2, 9}};
    convert(&(struct coo){3, 4, 5, entries},
            &(struct csr){3, 4, (int[]){0, 2, 3, 5}, (int[]){0, 3, 1, 0, 2},
                          (double[]){4, 7, 5, 6, 9}});
    try_teams_and_sizes(convert_in_order);
}

TEST(convert_shuffled, 6, "the entries may come in any order")
{
    schedules_set_count(SCHEDULES / 2);
    try_teams_and_sizes(convert_shuffled);
}

TEST(convert_repeats, 6, "entries at the same place become one non-zero")
{
    schedules_set_count(SCHEDULES / 2);
    try_teams_and_sizes(convert_repeated);
}

TEST(convert_cost, 5, "the cost follows the number of entries, even with one very long row")
{
    schedules_set_count(1);
    const struct sample sample = make_sample(LARGE_ROWS, LARGE_COLUMNS, one_full_row);
    const struct coo coo = take_apart(&sample, REPEATED);
    check_trying("converting a %d by %d matrix with one full row, from a shuffled list of %d",
                 coo.rows, coo.columns, coo.count);
    start_counting(MODEL_THREADS);
    convert(&coo, &sample.csr);
    const struct memory_counts counts = memory_end();

    const long items = coo.count + coo.rows + coo.columns;
    CHECK(counts.all.work <= CONVERT_WORK * items,
          "coo_to_csr is right, but does %.1f units of work for each entry, row and column. The "
          "most\n"
          "allowed is %d. Searching the list for each row or entry is quadratic, and so is an\n"
          "insertion sort of a long row.",
          (double)counts.all.work / (double)items, CONVERT_WORK);
    /* The test's own copy of the list, and the room for the result, are on the same heap. */
    const long own = coo.count * (long)(sizeof(struct entry) + sizeof(int) + sizeof(double)) +
                     (coo.rows + 1) * (long)sizeof(int);
    const long bytes = (long)counts.heap_bytes - own;
    CHECK(bytes <= CONVERT_BYTES * items,
          "coo_to_csr is right, but holds %.1f bytes for each entry, row and column. The most "
          "allowed\n"
          "is %d. A real sparse matrix has no room for an array of rows times columns.",
          (double)bytes / (double)items, CONVERT_BYTES);
    free(coo.entries);
    free_sample(&sample);
    convert_vast();
}
