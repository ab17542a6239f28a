/* Times the scan, the two splits as a matrix grows more skewed, and every form of the product. With
 * MATRIX set, it times the forms on that file instead. */
#include "convert.h"
#include "generator.h"
#include "matrix_market.h"
#include "scan.h"
#include "split.h"
#include "spmv.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    ROWS = 30000,
    MEAN_LENGTH = 32,
    USUAL_SKEW = 100,
    LONGEST_SCAN = 10000000,
    RUNS = 15,
    ITEMS_IN_A_RUN = 5000000, /* A run repeats a short job, to be long enough for the clock. */
    MAX_REPEATS = 100
};

/* forms.gp names them in this order. */
enum form {
    ONE_THREAD,
    COO,
    CSR,
    BY_ROWS,
    BY_NON_ZEROS,
    FORMS
};

struct problem {
    struct coo coo;
    struct csr csr;
    int threads;
    int *by_rows;
    int *by_non_zeros;
    double *x;
    double *y;
    double *expected;
    double *tolerance;
};

struct product {
    const struct problem *problem;
    enum form form;
};

struct scan {
    const int *counts;
    int length;
    int *offsets;
};

static void *allocate(int count, size_t size)
{
    void *array = calloc((size_t)count + 1, size);
    if (!array)
        err(1, "cannot allocate %d elements", count);
    return array;
}

static int repeats_for(double items)
{
    return (int)fmin(ceil(ITEMS_IN_A_RUN / items), MAX_REPEATS);
}

/* Never inlined, so that its repeats cannot be merged. */
__attribute__((noinline)) static void running_total(const int *counts, int length, int *offsets)
{
    int total = offsets[0] = 0;
    for (int i = 0; i < length; i++)
        offsets[i + 1] = total += counts[i];
}

static void scan_serially(void *argument)
{
    const struct scan *scan = argument;
    for (int left = repeats_for(scan->length); left > 0; left--)
        running_total(scan->counts, scan->length, scan->offsets);
}

static void scan_on_team(void *argument)
{
    const struct scan *scan = argument;
    for (int left = repeats_for(scan->length); left > 0; left--)
        exclusive_scan(scan->counts, scan->length, scan->offsets);
}

static void check_scan(const struct scan *scan)
{
    memset(scan->offsets, -1, ((size_t)scan->length + 1) * sizeof *scan->offsets);
    exclusive_scan(scan->counts, scan->length, scan->offsets);
    for (int i = 0; i <= scan->length; i++)
        if (scan->offsets[i] != (i > 0 ? scan->offsets[i - 1] + scan->counts[i - 1] : 0))
            errx(1, "the scan is wrong. Get task 1 to pass `make test` first.");
}

static void compare_scans(int threads)
{
    int *counts = allocate(LONGEST_SCAN, sizeof *counts);
    for (int i = 0; i < LONGEST_SCAN; i++)
        counts[i] = (int)(generator_mix((uint64_t)i) % 10);
    struct scan scan = {counts, LONGEST_SCAN, allocate(LONGEST_SCAN + 1, sizeof(int))};
    check_scan(&scan);

    printf(
        "Your scan on a team of %d, against a serial loop; medians of %d runs. The model is for\n"
        "two passes that each cost as much as that loop.\n\n",
        threads, RUNS);
    static const char *const headings[] = {"counts",  "serial us", "your us", "spread %",
                                           "speedup", "model",     NULL};
    struct table table = table_open("scan", headings);
    for (scan.length = 100; scan.length <= LONGEST_SCAN; scan.length *= 10) {
        check_scan(&scan);
        struct contender both[] = {{.work = scan_serially, .argument = &scan},
                                   {.work = scan_on_team, .argument = &scan}};
        timing_compare(both, 2, RUNS);
        const double scale = 1e6 / repeats_for(scan.length);
        table_row(&table,
                  (const double[]){scan.length, scale * both[0].timing.median,
                                   scale * both[1].timing.median, timing_spread(both[1].timing),
                                   both[0].timing.median / both[1].timing.median, threads / 2.0});
    }
    table_close(&table);
    free(counts);
    free(scan.offsets);
}

/* The lengths of the rows fall by a steady factor, and the first is `skew` times the last. */
static struct coo skewed_matrix(double skew)
{
    double weights = 0;
    for (int row = 0; row < ROWS; row++)
        weights += pow(skew, -(double)row / ROWS);
    struct coo coo = {ROWS, ROWS, 0, allocate(ROWS * (MEAN_LENGTH + 1), sizeof(struct entry))};
    struct generator numbers = {1};
    for (int row = 0; row < ROWS; row++)
        for (long left = lround(pow(skew, -(double)row / ROWS) / weights * ROWS * MEAN_LENGTH);
             left > 0; left--) {
            const int column = (int)generator_below(&numbers, ROWS);
            coo.entries[coo.count++] =
                (struct entry){row, column, 1 + generator_below(&numbers, 9)};
        }
    return coo;
}

/* Whether bounds, of count + 1 elements, starts at 0, never falls, and ends from least to most. */
static bool rises(const int *bounds, int count, int least, int most)
{
    for (int i = 0; i < count; i++)
        if (bounds[i] > bounds[i + 1])
            return false;
    return bounds[0] == 0 && bounds[count] >= least && bounds[count] <= most;
}

/* Two orders of summing differ by a rounding for each term, of the size of the terms. */
static void expect_product(struct problem *problem)
{
    for (int column = 0; column < problem->coo.columns; column++)
        problem->x[column] = 0.5 + (double)(generator_mix((uint64_t)column) % 512) / 1024;
    int *terms = allocate(problem->coo.rows, sizeof *terms);
    for (int i = 0; i < problem->coo.count; i++) {
        const struct entry entry = problem->coo.entries[i];
        problem->expected[entry.row] += entry.value * problem->x[entry.column];
        problem->tolerance[entry.row] += fabs(entry.value) + DBL_MIN;
        terms[entry.row]++;
    }
    for (int row = 0; row < problem->coo.rows; row++) {
        if (!isfinite(problem->tolerance[row]))
            errx(1, "the values in row %d of the matrix add up to more than a double holds",
                 row + 1);
        problem->tolerance[row] *= 2 * DBL_EPSILON * terms[row];
    }
    free(terms);
}

/* The problem takes over the entries. */
static struct problem prepare(struct coo coo, int threads)
{
    struct problem problem = {.coo = coo,
                              .csr = {coo.rows, coo.columns, allocate(coo.rows + 1, sizeof(int)),
                                      allocate(coo.count, sizeof(int)),
                                      allocate(coo.count, sizeof(double))},
                              .threads = threads,
                              .by_rows = allocate(threads + 1, sizeof(int)),
                              .by_non_zeros = allocate(threads + 1, sizeof(int)),
                              .x = allocate(coo.columns, sizeof(double)),
                              .y = allocate(coo.rows, sizeof(double)),
                              .expected = allocate(coo.rows, sizeof(double)),
                              .tolerance = allocate(coo.rows, sizeof(double))};
    expect_product(&problem);
    if (!coo_to_csr(&coo, &problem.csr))
        errx(1, "coo_to_csr ran out of memory");
    if (!rises(problem.csr.row_ptr, coo.rows, 1, coo.count))
        errx(1, "row_ptr is wrong. Get tasks 1 and 2 to pass `make test` first.");
    for (int part = 0; part <= threads; part++)
        problem.by_rows[part] = (int)((long)coo.rows * part / threads);
    split_rows(&problem.csr, threads, problem.by_non_zeros);
    if (!rises(problem.by_non_zeros, threads, coo.rows, coo.rows))
        errx(1, "the split is wrong. Get task 4 to pass `make test` first.");
    return problem;
}

static void release(const struct problem *problem)
{
    void *const arrays[] = {problem->coo.entries, problem->csr.row_ptr, problem->csr.column,
                            problem->csr.value,   problem->by_rows,     problem->by_non_zeros,
                            problem->x,           problem->y,           problem->expected,
                            problem->tolerance};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
}

static int repeats_of(const struct problem *problem)
{
    return repeats_for((double)problem->coo.count + problem->coo.rows);
}

static void multiply(void *argument)
{
    const struct product *product = argument;
    const struct problem *problem = product->problem;
    omp_set_num_threads(product->form == ONE_THREAD ? 1 : problem->threads);
    for (int left = repeats_of(problem); left > 0; left--) {
        if (product->form == COO)
            spmv_coo(&problem->coo, problem->x, problem->y);
        else if (product->form == ONE_THREAD || product->form == CSR)
            spmv_csr(&problem->csr, problem->x, problem->y);
        else
            spmv_split(&problem->csr, problem->threads,
                       product->form == BY_ROWS ? problem->by_rows : problem->by_non_zeros,
                       problem->x, problem->y);
    }
}

/* Checks the forms from `first` on, then sets their timings. */
static void time_forms(const struct problem *problem, int first, struct timing timings[FORMS])
{
    static const char *const tasks[FORMS] = {"tasks 2 and 3", "task 3", "tasks 2 and 3",
                                             "tasks 2 and 4", "task 4"};
    struct product products[FORMS];
    struct contender contenders[FORMS];
    for (int form = first; form < FORMS; form++) {
        products[form] = (struct product){problem, (enum form)form};
        contenders[form] = (struct contender){.work = multiply, .argument = &products[form]};
        for (int row = 0; row < problem->coo.rows; row++)
            problem->y[row] = NAN;
        multiply(&products[form]);
        for (int row = 0; row < problem->coo.rows; row++)
            if (!(fabs(problem->y[row] - problem->expected[row]) <= problem->tolerance[row]))
                errx(1, "the product is wrong. Get %s to pass `make test` first.", tasks[form]);
    }
    timing_compare(contenders + first, FORMS - first, RUNS);
    for (int form = first; form < FORMS; form++)
        timings[form] = contenders[form].timing;
}

/* The largest part's share of the non-zeros. */
static double busiest_percent(const struct problem *problem, const int *first_row)
{
    const int *row_ptr = problem->csr.row_ptr;
    double most = 0;
    for (int part = 0; part < problem->threads; part++)
        most = fmax(most, row_ptr[first_row[part + 1]] - row_ptr[first_row[part]]);
    return 100 * most / row_ptr[problem->csr.rows];
}

static void compare_splits(int threads)
{
    printf(
        "spmv_split on a team of %d, split by rows and by non-zeros. Each matrix has %d rows of\n"
        "%d non-zeros on average, and its first row is \"skew\" times as long as its last. The\n"
        "percentages are the busiest thread's non-zeros, and \"predicted\" is their ratio.\n\n",
        threads, ROWS, MEAN_LENGTH);
    static const char *const headings[] = {"skew",    "rows %",       "non-zeros %",
                                           "rows ms", "non-zeros ms", "spread %",
                                           "gain",    "predicted",    NULL};
    static const double skews[] = {1, 3, 10, 30, USUAL_SKEW, 300};
    struct table table = table_open("skew", headings);
    for (size_t i = 0; i < sizeof skews / sizeof *skews; i++) {
        const struct problem problem = prepare(skewed_matrix(skews[i]), threads);
        struct timing timings[FORMS];
        time_forms(&problem, BY_ROWS, timings);
        const double rows = busiest_percent(&problem, problem.by_rows);
        const double non_zeros = busiest_percent(&problem, problem.by_non_zeros);
        const double scale = 1e3 / repeats_of(&problem);
        table_row(&table,
                  (const double[]){
                      skews[i], rows, non_zeros, scale * timings[BY_ROWS].median,
                      scale * timings[BY_NON_ZEROS].median, timing_spread(timings[BY_NON_ZEROS]),
                      timings[BY_ROWS].median / timings[BY_NON_ZEROS].median, rows / non_zeros});
        release(&problem);
    }
    table_close(&table);
}

static void compare_forms(const char *table_name, const char *matrix_name, struct coo coo,
                          int threads)
{
    const struct problem problem = prepare(coo, threads);
    struct timing timings[FORMS];
    time_forms(&problem, ONE_THREAD, timings);
    const int non_zeros = problem.csr.row_ptr[coo.rows];
    printf("%s: %d by %d, with %d non-zeros.\n"
           "On a team of %d, the busiest thread has %.1f%% of them split by rows, and %.1f%% by "
           "non-zeros.\n"
           "  1: spmv_csr on one thread  2: spmv_coo  3: spmv_csr  4: by rows  5: by non-zeros\n\n",
           matrix_name, coo.rows, coo.columns, non_zeros, threads,
           busiest_percent(&problem, problem.by_rows),
           busiest_percent(&problem, problem.by_non_zeros));
    static const char *const headings[] = {"form",    "ms",       "spread %", "speedup", "GFLOP/s",
                                           "even ms", "lower ms", "upper ms", NULL};
    struct table table = table_open(table_name, headings);
    const double scale = 1e3 / repeats_of(&problem);
    const double alone = scale * timings[ONE_THREAD].median;
    for (int form = 0; form < FORMS; form++) {
        const double time = scale * timings[form].median;
        table_row(&table, (const double[]){form + 1, time, timing_spread(timings[form]),
                                           alone / time, 2e-6 * non_zeros / time, alone / threads,
                                           scale * timings[form].lower_quartile,
                                           scale * timings[form].upper_quartile});
    }
    table_close(&table);
    printf("The split by non-zeros is %.2f times as fast as the split by rows.\n\n",
           timings[BY_ROWS].median / timings[BY_NON_ZEROS].median);
    release(&problem);
}

static struct coo read_matrix(const char *path)
{
    const char *start = getenv("LAB_FOLDER");
    const int folder = open(start ? start : ".", O_PATH | O_DIRECTORY);
    if (folder < 0)
        err(1, "cannot open the lab's folder");
    const int descriptor = openat(folder, path, O_RDONLY);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
    if (!file)
        err(1, "cannot open %s%s", path, *path == '/' ? "" : ", starting from the lab's folder");
    const struct coo coo = matrix_market_read(file, path);
    fclose(file);
    close(folder);

    if (coo.count == 0)
        errx(1, "%s has no entries, so there is nothing to time", path);
    /* Linux grants more memory than it has, and kills the program that uses it. */
    const double needed = 48.0 * coo.count + 32.0 * coo.rows + 8.0 * coo.columns;
    const double present = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (needed > present)
        errx(1, "%s needs about %.1f GB of memory, and this machine has %.1f", path, needed / 1e9,
             present / 1e9);
    return coo;
}

int main(void)
{
    const int threads = omp_get_max_threads();
    const char *path = getenv("MATRIX");
    if (path && *path) {
        compare_forms("file", path, read_matrix(path), threads);
        return 0;
    }
    compare_scans(threads);
    compare_splits(threads);
    char name[40];
    snprintf(name, sizeof name, "The matrix of skew %d", USUAL_SKEW);
    compare_forms("forms", name, skewed_matrix(USUAL_SKEW), threads);
    return 0;
}
