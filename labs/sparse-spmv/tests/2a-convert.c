/* Task 2: from a list of entries to compressed rows. */
#include "convert.h"
#include "rows.h"

TASK(2);
CHECKER(memory);

enum {
    LARGE_ROWS = 701,
    LARGE_COLUMNS = 1511,
    MANY_REPEATS = 300,
    VAST = 66000 /* Its square does not fit 32 bits. */
};

static void convert(const struct coo *coo, const struct csr *expected)
{
    struct coo given = *coo;
    given.entries = copy_of(coo->entries, coo->count, sizeof *coo->entries);
    const struct csr room = room_for(coo);
    struct csr got = room;
    CHECK(coo_to_csr(&given, &got), "coo_to_csr returned false, but memory had not run out.");
    CHECK(got.row_ptr == room.row_ptr && got.column == room.column && got.value == room.value,
          "coo_to_csr replaced one of csr's arrays. Fill those that the caller has allocated.");
    CHECK(memcmp(given.entries, coo->entries, (size_t)coo->count * sizeof *coo->entries) == 0,
          "The caller's list of entries was changed. Work on a copy.");
    check_rows(coo, &got, expected);
    check_no_leak();
    free(given.entries);
    free_csr(&room);
}

static void convert_sample(struct sample sample, enum disorder disorder)
{
    static const char *const words[] = {"in order", "shuffled", "shuffled, with repeats"};
    const struct coo coo = take_apart(&sample, disorder);
    check_trying("converting a %d by %d matrix from a list of %d (%s), on %s", coo.rows,
                 coo.columns, coo.count, words[disorder], the_team());
    convert(&coo, &sample.csr);
    free(coo.entries);
    free_sample(&sample);
}

static void convert_in_order(int rows)
{
    convert_sample(small_sample(rows), IN_ORDER);
    convert_sample(make_sample(rows, 0, short_or_empty), IN_ORDER);
}

static void convert_shuffled(int rows)
{
    convert_sample(small_sample(rows), SHUFFLED);
}

/* With one column, neighbours in the sorted list differ only in their row. */
static void convert_repeated(int rows)
{
    convert_sample(small_sample(rows), REPEATED);
    convert_sample(make_sample(rows, 1, short_or_empty), REPEATED);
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
    offer_team(1);
    schedules_allow_steps(2L * VAST * CONVERT_WORK);
    convert(&(struct coo){VAST, VAST, 3, entries},
            &(struct csr){VAST, VAST, row_ptr, columns, (double[]){1, 2, 3}});
    free(row_ptr);
}

static void convert_one_place(void)
{
    offer_team(2);
    check_trying("converting a list that has the same place %d times", MANY_REPEATS);
    struct entry entries[MANY_REPEATS];
    for (int i = 0; i < MANY_REPEATS; i++)
        entries[i] = (struct entry){1, 2, 0.5};
    convert(&(struct coo){2, 3, MANY_REPEATS, entries},
            &(struct csr){2, 3, (int[]){0, 0, 1}, (int[]){2}, (double[]){MANY_REPEATS * 0.5}});
}

TEST(convert_in_order, 6, "a sorted list becomes compressed rows, empty ones too")
{
    schedules_set_count(SCHEDULES / 2);
    check_trying("converting the matrix in README.md, whose rows have 2, 1 and 2 non-zeros");
    struct entry entries[] = {{0, 0, 4}, {0, 3, 7}, {1, 1, 5}, {2, 0, 6}, {2, 2, 9}};
    convert(&(struct coo){3, 4, 5, entries},
            &(struct csr){3, 4, (int[]){0, 2, 3, 5}, (int[]){0, 3, 1, 0, 2},
                          (double[]){4, 7, 5, 6, 9}});
    try_teams_and_sizes(convert_in_order);
}

TEST(convert_shuffled, 5, "the entries may come in any order")
{
    schedules_set_count(SCHEDULES / 2);
    try_teams_and_sizes(convert_shuffled);
    try_large_team(convert_shuffled);
}

TEST(convert_repeats, 5, "entries at the same place become one non-zero")
{
    schedules_set_count(SCHEDULES / 2);
    try_teams_and_sizes(convert_repeated);
    if (schedules_number() == 1)
        convert_one_place();
}

static void check_cost(enum disorder disorder)
{
    const struct sample sample = make_sample(LARGE_ROWS, LARGE_COLUMNS, one_full_row);
    const struct coo coo = take_apart(&sample, disorder);
    check_trying("converting a %d by %d matrix with one full row, from a %s list of %d", coo.rows,
                 coo.columns, disorder == IN_ORDER ? "sorted" : "shuffled", coo.count);
    start_counting(MODEL_THREADS);
    convert(&coo, &sample.csr);
    const struct memory_counts counts = memory_end();

    const long items = coo.count + coo.rows + coo.columns;
    CHECK(counts.all.work <= CONVERT_WORK * items,
          "coo_to_csr is right, but does %.1f units of work for each entry, row and column. The "
          "most\n"
          "allowed is %d. Searching the list for each row or entry is quadratic, and so is an\n"
          "insertion sort of a long row, or a quicksort that always picks a poor pivot.",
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
}

/* Only an answer that is not quadratic could finish the large list, so that comes here. */
TEST(convert_cost, 5, "the cost follows the number of entries, even with one very long row")
{
    schedules_set_count(1);
    check_cost(REPEATED);
    check_cost(IN_ORDER);
    convert_vast();
    convert_sample(large_sample(), SHUFFLED);
}
