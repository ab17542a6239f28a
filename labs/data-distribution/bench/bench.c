/* Times work on the rows of a triangle, dealt in blocks of every width from cyclic to block. The
 * rows here are independent, so the times show balance alone. */
#include "checkers/mpi/plain/stopwatch.h"
#include "table.h"
#include "transfer.h"

#include <err.h>
#include <stdlib.h>

enum {
    ROWS = 8192,
    RUNS = 5
};

static int rank;
static int size;

struct job {
    struct distribution line;
    double inputs[ROWS];
    double results[ROWS];
};

static double inputs[ROWS];
static double expected[ROWS];

static void require(int condition, const char *fault)
{
    if (condition)
        return;
    warnx("%s. The benchmark needs tasks 1 and 3; try: make test", fault);
    MPI_Abort(MPI_COMM_WORLD, 1);
    exit(1);
}

/* One step for each cell. It is not inlined, so that the serial run has the very same code. */
__attribute__((noinline)) static double work_on_row(int64_t row, double value)
{
    for (int64_t column = 0; column <= row; column++)
        value = value * 0.9999 + 1;
    return value;
}

static void work_alone(void *unused)
{
    (void)unused;
    for (int row = 0; rank == 0 && row < ROWS; row++)
        expected[row] = work_on_row(row, inputs[row]);
}

static void work_on_part(void *argument)
{
    struct job *job = argument;
    const int64_t count = map_count(job->line, rank);
    for (int64_t i = 0; i < count; i++)
        job->results[i] = work_on_row(map_global(job->line, rank, i), job->inputs[i]);
}

static void check_job(struct job *job)
{
    static double results[ROWS];
    const int64_t count = map_count(job->line, rank);
    require(count >= 0 && count <= ROWS, "map_count is out of range");
    for (int i = 0; i < ROWS; i++)
        results[i] = job->inputs[i] = -1;
    scatter(job->line, rank == 0 ? inputs : NULL, count ? job->inputs : NULL, 0, MPI_COMM_WORLD);
    work_on_part(job);
    gather(job->line, count ? job->results : NULL, rank == 0 ? results : NULL, 0, MPI_COMM_WORLD);
    for (int row = 0; rank == 0 && row < ROWS; row++)
        require(results[row] == expected[row], "the results differ from those of one rank");
}

/* All the cells, over those of the busiest rank. */
static double speedup_ceiling(struct distribution line)
{
    int64_t cells = 0;
    for (int64_t i = 0; i < map_count(line, rank); i++)
        cells += map_global(line, rank, i) + 1;
    MPI_Allreduce(MPI_IN_PLACE, &cells, 1, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
    return ROWS * (ROWS + 1.0) / 2 / (double)cells;
}

/* What these blocks would cost if each row needed its neighbours, as in choose.h. */
static double boundary_megabytes(struct distribution line)
{
    double bytes = 0;
    for (int row = 1; row < ROWS; row++)
        if (map_owner(line, row) != map_owner(line, row - 1))
            bytes += 16.0 * row;
    return bytes / 1e6;
}

static void measure(const struct table *table, int width)
{
    static struct job job;
    job.line = (struct distribution){BLOCK_CYCLIC, ROWS, size, width};
    check_job(&job);
    const double alone = stopwatch_median(work_alone, NULL, 1, RUNS);
    const double seconds = stopwatch_median(work_on_part, &job, 1, RUNS);
    const double ceiling = speedup_ceiling(job.line);
    if (rank == 0)
        table_row(table, (const double[]){width, seconds * 1e3, alone / seconds, ceiling,
                                          boundary_megabytes(job.line)});
}

int main(void)
{
    static const char *const headings[] = {"b (rows)", "time (ms)",     "speedup",
                                           "ceiling",  "boundary (MB)", NULL};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int row = 0; row < ROWS; row++)
        inputs[row] = row;
    work_alone(NULL);

    struct table table = {0};
    if (rank == 0) {
        printf(
            "A triangle of %d rows, with p = %d. The first line is CYCLIC, and the last BLOCK.\n",
            ROWS, size);
        table = table_open("triangle", headings);
    }
    const int64_t widest = map_count((struct distribution){BLOCK, ROWS, size, 0}, 0);
    require(widest >= 1 && widest <= ROWS, "map_count is out of range");
    for (int width = 1; width < widest; width *= 2)
        measure(&table, width);
    measure(&table, (int)widest);
    if (rank == 0)
        table_close(&table);
    return MPI_Finalize();
}
