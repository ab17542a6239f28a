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

static void small_coo(int rows, int threads)
{
    const struct sample sample = small_sample(rows);
    const struct coo coo = take_apart(&sample, REPEATED);
    check_trying(
        "multiplying a %d by %d matrix, as a shuffled list of %d with repeats, on a team of %d",
        rows, coo.columns, coo.count, threads);
    double *y = stale_vector(rows);
    spmv_coo(&coo, sample.x, y);
    check_product(&sample, y);
    free(coo.entries);
    free_sample(&sample);
}

static void small_csr(int rows, int threads)
{
    const struct sample sample = small_sample(rows);
    check_trying("multiplying a %d by %d matrix on a team of %d", rows, sample.csr.columns,
                 threads);
    double *y = stale_vector(rows);
    spmv_csr(&sample.csr, sample.x, y);
    check_product(&sample, y);
    free_sample(&sample);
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
    check_shared(large_coo(usual_or_larger(LARGE_ROWS), SMALL_TEAM), SMALL_TEAM);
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
    check_shared(large_csr(usual_or_larger(LARGE_ROWS), SMALL_TEAM), SMALL_TEAM);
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
