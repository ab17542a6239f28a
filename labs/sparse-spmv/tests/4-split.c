/* Task 4: giving each thread the same number of non-zeros. */
#include "samples.h"
#include "split.h"

#include <limits.h>

TASK(4);
CHECKER(memory);

enum {
    SKEWED_ROWS = 401,
    SKEWED_COLUMNS = 211,
    MANY_ROWS = 50021,
    MANY_PARTS = 66000
};

static int long_rows_first(int row, int rows, struct generator *numbers)
{
    return row < rows / 8 ? generator_between(numbers, 50, 90) : generator_between(numbers, 2, 8);
}

static int long_rows_last(int row, int rows, struct generator *numbers)
{
    return long_rows_first(rows - 1 - row, rows, numbers);
}

static int long_rows_midway(int row, int rows, struct generator *numbers)
{
    return long_rows_first((row + rows / 2) % rows, rows, numbers);
}

static const struct {
    const char *name;
    row_length *length;
} shapes[] = {{"first", long_rows_first}, {"last", long_rows_last}, {"midway", long_rows_midway}};
enum {
    SHAPES = sizeof shapes / sizeof *shapes
};

static void check_is_split(const int *first_row, int parts, int rows)
{
    for (int part = 0; part <= parts; part++)
        CHECK(first_row[part] != POISON_INT, "first_row[%d] was never written.", part);
    CHECK(first_row[0] == 0, "Expected 0 in first_row[0], got %d. Empty rows need a part too.",
          first_row[0]);
    CHECK(first_row[parts] == rows,
          "Expected %d, the number of rows, in first_row[%d], got %d.\n"
          "Empty rows at the end need a part too, or nothing sets their elements of y.",
          rows, parts, first_row[parts]);
}

static void check_balance(const struct csr *matrix, int parts, const int *first_row)
{
    const int *row_ptr = matrix->row_ptr;
    const long non_zeros = row_ptr[matrix->rows];
    const long share = (non_zeros + parts - 1) / parts;
    const char *advice = non_zeros * parts > INT_MAX
                             ? "A product or a sum with so many non-zeros does not fit an int."
                             : "Cut where row_ptr reaches each multiple of the exact share.";
    int longest = 0;
    for (int row = 0; row < matrix->rows; row++)
        if (row_ptr[row + 1] - row_ptr[row] > longest)
            longest = row_ptr[row + 1] - row_ptr[row];
    for (int part = 0; part < parts; part++)
        CHECK(first_row[part] <= first_row[part + 1],
              "first_row falls from %d to %d after part %d.\n%s", first_row[part],
              first_row[part + 1], part, advice);
    for (int part = 0; part < parts; part++) {
        const int held = row_ptr[first_row[part + 1]] - row_ptr[first_row[part]];
        CHECK(held <= share + longest,
              "Part %d, rows %d to %d, has %d of the %ld non-zeros. An equal share is %ld\n"
              "and the longest row has %d, so the most allowed is %ld.\n%s",
              part, first_row[part], first_row[part + 1] - 1, held, non_zeros, share, longest,
              share + longest, advice);
    }
}

/* The caller frees the result. */
static int *checked_split(const struct csr *matrix, int parts)
{
    int *first_row = poisoned_array(parts + 1, sizeof *first_row);
    const uint64_t row_ptr = digest(matrix->row_ptr, matrix->rows + 1, sizeof(int));
    split_rows(matrix, parts, first_row);
    CHECK(digest(matrix->row_ptr, matrix->rows + 1, sizeof(int)) == row_ptr,
          "row_ptr was changed.");
    check_is_split(first_row, parts, matrix->rows);
    check_balance(matrix, parts, first_row);
    check_no_leak();
    return first_row;
}

/* A matrix with no columns or values, whose rows have up to `longest` non-zeros, and far fewer
 * after the first third. */
static struct csr outline(int rows, int longest)
{
    struct generator numbers = {check_seed()};
    const struct csr matrix = {rows, longest, poisoned_array(rows + 1, sizeof(int)), NULL, NULL};
    matrix.row_ptr[0] = 0;
    for (int row = 0; row < rows; row++) {
        const int most = row < rows / 3 ? longest : longest / 10;
        matrix.row_ptr[row + 1] = matrix.row_ptr[row] + generator_between(&numbers, most / 2, most);
    }
    return matrix;
}

static void split_small(int rows)
{
    const int parts = team_granted;
    const struct sample sample = small_sample(rows);
    check_trying("splitting %d row%s into %d part%s", rows, plural(rows), parts, plural(parts));
    free(checked_split(&sample.csr, parts));
    free_sample(&sample);
}

static void split_every_way(void)
{
    try_teams_and_sizes(split_small);
    for (int shape = 0; shape < SHAPES; shape++) {
        const struct sample sample = make_sample(SKEWED_ROWS, SKEWED_COLUMNS, shapes[shape].length);
        for (int parts = 2; parts < 1000; parts = 3 * parts + 1) {
            check_trying("splitting %d rows, with the long ones %s, into %d parts", SKEWED_ROWS,
                         shapes[shape].name, parts);
            free(checked_split(&sample.csr, parts));
        }
        free_sample(&sample);
    }
    check_trying("splitting 3 rows that are all empty into 2 parts");
    free(checked_split(&(struct csr){3, 3, (int[]){0, 0, 0, 0}, NULL, NULL}, 2));
    check_trying("splitting 4 rows, of which one has all the non-zeros, into 5 parts");
    free(checked_split(&(struct csr){4, 90, (int[]){0, 0, 90, 90, 90}, NULL, NULL}, 5));

    const struct csr huge = outline(1000, 5000000);
    check_trying("splitting 1000 rows with %d non-zeros into 7 parts", huge.row_ptr[huge.rows]);
    free(checked_split(&huge, 7));
    free_csr(&huge);

    int full[9];
    for (int row = 0; row <= 8; row++)
        full[row] = (int)((long)INT_MAX * row / 8);
    check_trying("splitting 8 rows with INT_MAX non-zeros into 4 parts");
    free(checked_split(&(struct csr){8, INT_MAX, full, NULL, NULL}, 4));
}

static void split_large(void)
{
    schedules_allow_steps(20000000);
    offer_team(2);
    const struct csr tall = outline(LARGE_COUNT, 40);
    check_trying("splitting %d rows into 3 parts", LARGE_COUNT);
    free(checked_split(&tall, 3));
    free_csr(&tall);
    const struct csr low = outline(7, 1000000);
    check_trying("splitting 7 rows into %d parts", MANY_PARTS);
    free(checked_split(&low, MANY_PARTS));
    free_csr(&low);
}

/* The parts are the test's own: uneven, and some of them empty. */
static void multiply_in_parts(const struct sample *sample, int parts)
{
    const int rows = sample->csr.rows;
    check_trying("multiplying a %d by %d matrix in %d part%s, where a team has at most %d", rows,
                 sample->csr.columns, parts, plural(parts), team_granted);
    if (team_granted == team_offered)
        memory_limit_threads(team_granted);
    int *first_row = poisoned_array(parts + 1, sizeof *first_row);
    for (int part = 0; part <= parts; part++)
        first_row[part] = (int)((long)rows * part * part / parts / parts);
    const uint64_t split = digest(first_row, parts + 1, sizeof *first_row);
    double *y = stale_vector(rows);
    spmv_split(&sample->csr, parts, first_row, sample->x, y);
    CHECK(digest(first_row, parts + 1, sizeof *first_row) == split, "first_row was changed.");
    check_product(sample, y);
    free(first_row);
}

static void multiply_small(int rows)
{
    const struct sample sample = small_sample(rows);
    multiply_in_parts(&sample, 1);
    multiply_in_parts(&sample, team_granted == schedules_crowd() ? schedules_crowd() + 2 : 4);
    free_sample(&sample);
}

static void multiply_extremes(void)
{
    offer_team(2);
    const struct sample empty = make_sample(3, 0, short_or_empty);
    multiply_in_parts(&empty, 2);
    free_sample(&empty);
    const struct sample infinite = infinite_sample();
    multiply_in_parts(&infinite, 2);
    free_sample(&infinite);
    const struct sample large = large_sample();
    multiply_in_parts(&large, MANY_PARTS);
    free_sample(&large);
}

static struct job multiply_large(const struct sample *sample, int parts, const int *first_row)
{
    double *y = stale_vector(sample->csr.rows);
    start_counting(MODEL_THREADS);
    memory_watch(sample->csr.value, (size_t)sample->non_zeros * sizeof *sample->csr.value);
    spmv_split(&sample->csr, parts, first_row, sample->x, y);
    const struct job job = {"spmv_split", "the values", sample->non_zeros, memory_end()};
    check_product(sample, y);
    return job;
}

static void check_follows_split(void)
{
    const struct sample sample = make_sample(SKEWED_ROWS, SKEWED_COLUMNS, long_rows_first);
    const int first_row[] = {0, SKEWED_ROWS / 10, SKEWED_ROWS / 2, SKEWED_ROWS};
    check_trying("multiplying in 3 uneven parts, on a team of %d", MODEL_THREADS);
    const struct job job = multiply_large(&sample, 3, first_row);
    const int readers = memory_threads_sharing(&job.counts, 1);
    CHECK(readers == 3,
          "spmv_split is right, but %d thread%s read the matrix's values. Expected 3, one for each "
          "part.\n"
          "Share out the parts that the caller has chosen, not the rows.\n%s",
          readers, plural(readers), memory_work_picture());
    /* The first part has about half of the non-zeros, and is the largest. */
    const long expected = sample.csr.row_ptr[first_row[1]] * 100L / sample.non_zeros;
    const long busiest = busiest_percent(&job.counts);
    CHECK(labs(busiest - expected) <= 3,
          "spmv_split is right, but its busiest thread read %ld%% of the values, and the largest\n"
          "part has %ld%%. Follow the caller's first_row, even if another split would be better.",
          busiest, expected);
    free_sample(&sample);
}

TEST(split_bounds, 7, "the parts cover all rows, and none has much more than its share")
{
    schedules_set_count(1);
    split_every_way();
    split_large();
}

TEST(split_cost, 4, "split_rows looks at only a few rows for each part")
{
    schedules_set_count(1);
    split_every_way();
    const struct csr matrix = outline(MANY_ROWS, 40);
    check_trying("splitting %d rows into %d parts", MANY_ROWS, MODEL_THREADS);
    start_counting(MODEL_THREADS);
    free(checked_split(&matrix, MODEL_THREADS));
    const long work = memory_end().all.work;
    CHECK(
        work <= (long)SPLIT_WORK_PER_PART * MODEL_THREADS,
        "split_rows is right, but does %.1f units of work for each part. The most allowed is %d.\n"
        "row_ptr is already a running total, and never falls: there is no need to walk along it.",
        (double)work / MODEL_THREADS, SPLIT_WORK_PER_PART);
    free_csr(&matrix);
}

TEST(split_results, 6, "spmv_split follows any split, on a team of any size")
{
    schedules_set_count(SCHEDULES);
    try_teams_and_sizes(multiply_small);
    check_follows_split();
    try_large_team(multiply_small);
    if (schedules_number() == 1)
        multiply_extremes();
}

TEST(split_balance, 8, "every thread gets the same work, wherever the long rows lie")
{
    schedules_set_count(1);
    for (int shape = 0; shape < SHAPES; shape++) {
        const struct sample sample = make_sample(SKEWED_ROWS, SKEWED_COLUMNS, shapes[shape].length);
        check_trying("splitting and multiplying %d rows, with the long ones %s, on a team of %d",
                     SKEWED_ROWS, shapes[shape].name, MODEL_THREADS);
        int *first_row = checked_split(&sample.csr, MODEL_THREADS);
        const struct job job = multiply_large(&sample, MODEL_THREADS, first_row);
        check_busiest(&job, BALANCED_PERCENT,
                      "The split is even. Does each part go to its own thread?");
        check_efficient(job, "Each non-zero needs one visit, by one thread.",
                        "The parts share no row, so no thread need wait for another.");
        free(first_row);
        free_sample(&sample);
    }
    check_follows_split();
}
