/* Task 3: a sparse matrix times a vector, in both forms. */
#include "samples.h"
#include "spmv.h"

TASK(3);
CHECKER(memory);

enum {
    LARGE_ROWS = 47,
    LARGE_COLUMNS = 257,
    SMALL_TEAM = 3
};

static const char wasteful[] = "Each entry needs one visit, by one thread.";

/* From 80 to 100. Not seeded: how evenly a loop's chunks divide must not be left to the draw. */
static int long_row(int row, int rows, struct generator *numbers)
{
    (void)rows;
    (void)numbers;
    return 80 + row * 8 % 21;
}

/* This and the next free the sample. */
static void multiply_coo(struct sample sample, enum disorder disorder)
{
    const struct coo coo = take_apart(&sample, disorder);
    check_trying("multiplying a %d by %d matrix, as a shuffled list of %d%s, on %s", coo.rows,
                 coo.columns, coo.count, disorder == REPEATED ? " with repeats" : "", the_team());
    const uint64_t entries = digest(coo.entries, coo.count, sizeof *coo.entries);
    double *y = stale_vector(coo.rows);
    spmv_coo(&coo, sample.x, y);
    CHECK(digest(coo.entries, coo.count, sizeof *coo.entries) == entries,
          "The list of entries was changed.");
    check_product(&sample, y);
    free(coo.entries);
    free_sample(&sample);
}

static void multiply_csr(struct sample sample)
{
    check_trying("multiplying a %d by %d matrix on %s", sample.csr.rows, sample.csr.columns,
                 the_team());
    double *y = stale_vector(sample.csr.rows);
    spmv_csr(&sample.csr, sample.x, y);
    check_product(&sample, y);
    free_sample(&sample);
}

static void small_coo(int rows)
{
    multiply_coo(small_sample(rows), REPEATED);
}

static void small_csr(int rows)
{
    multiply_csr(small_sample(rows));
}

static struct job large_coo(int rows, int threads)
{
    const struct sample sample = make_sample(rows, LARGE_COLUMNS, long_row);
    const struct coo coo = take_apart(&sample, SHUFFLED);
    check_trying("multiplying by a shuffled list of %d entries, on a team of %d", coo.count,
                 threads);
    double *y = stale_vector(rows);
    start_counting(threads);
    memory_watch(coo.entries, (size_t)coo.count * sizeof *coo.entries);
    spmv_coo(&coo, sample.x, y);
    const struct job job = {"spmv_coo", "the entries", coo.count, memory_end()};
    check_product(&sample, y);
    free(coo.entries);
    free_sample(&sample);
    return job;
}

static struct job large_csr(int rows, int threads)
{
    const struct sample sample = make_sample(rows, LARGE_COLUMNS, long_row);
    check_trying("multiplying by %d long rows, on a team of %d", rows, threads);
    double *y = stale_vector(rows);
    start_counting(threads);
    memory_watch(sample.csr.value, (size_t)sample.non_zeros * sizeof *sample.csr.value);
    spmv_csr(&sample.csr, sample.x, y);
    const struct job job = {"spmv_csr", "the values", sample.non_zeros, memory_end()};
    check_product(&sample, y);
    free_sample(&sample);
    return job;
}

TEST(coo_results, 8, "a team of any size multiplies by a list of entries")
{
    schedules_set_count(SCHEDULES);
    try_teams_and_sizes(small_coo);
    multiply_coo(make_sample(3, 0, short_or_empty), SHUFFLED);
    multiply_coo(infinite_sample(), SHUFFLED);
    check_shared(large_coo(usual_or_larger(LARGE_ROWS), SMALL_TEAM), SMALL_TEAM);

    try_large_team(small_coo);
    if (schedules_number() == 1) {
        offer_team(2);
        multiply_coo(large_sample(), SHUFFLED);
    }
    if (schedules_number() == SCHEDULES) {
        start_huge_job("entries");
        spmv_coo(&(struct coo){1, 1, MOST_ITEMS, huge_array(MOST_ITEMS * sizeof(struct entry))},
                 (const double[]){1}, stale_vector(1));
        CHECK(false, RETURNED_EARLY);
    }
}

TEST(coo_efficient, 5, "threads that add to y do not queue for one lock")
{
    schedules_set_count(1);
    check_efficient(large_coo(LARGE_ROWS, MODEL_THREADS), wasteful,
                    "A critical section admits one thread at a time, even for different rows.");
}

TEST(csr_results, 7, "a team of any size multiplies by compressed rows")
{
    schedules_set_count(SCHEDULES);
    try_teams_and_sizes(small_csr);
    multiply_csr(make_sample(3, 0, short_or_empty));
    multiply_csr(infinite_sample());
    check_shared(large_csr(usual_or_larger(LARGE_ROWS), SMALL_TEAM), SMALL_TEAM);

    try_large_team(small_csr);
    if (schedules_number() == 1) {
        offer_team(2);
        multiply_csr(large_sample());
    }
    if (schedules_number() == SCHEDULES) {
        start_huge_job("empty rows");
        int *row_ptr = huge_array((MOST_ITEMS + 1L) * sizeof *row_ptr);
        double *y = huge_array(MOST_ITEMS * sizeof *y);
        spmv_csr(&(struct csr){MOST_ITEMS, 1, row_ptr, (int[1]){0}, (double[1]){0}},
                 (const double[]){1}, y);
        CHECK(false, RETURNED_EARLY);
    }
}

TEST(csr_efficient, 5, "each row has one owner, which needs no atomics")
{
    schedules_set_count(1);
    const struct job job = large_csr(LARGE_ROWS, MODEL_THREADS);
    const long allowed = job.items / CSR_NON_ZEROS_PER_SYNCHRONISATION;
    CHECK(job.counts.all.synchronisations <= allowed,
          "spmv_csr is right, but synchronises %ld times for %ld non-zeros. The most allowed is "
          "%ld.\n"
          "If one thread does all of a row, no other touches that element of y.",
          job.counts.all.synchronisations, job.items, allowed);
    check_efficient(job, wasteful, "Share out the rows, and let no thread wait for another.");
}
