/* Times your solvers beside the serial one, on square plates from 16 to 1,024 cells a side, and
 * saves a solved plate to draw. The solvers take turns, so that a busy spell slows them alike, and
 * each figure is the median of many short runs. The result of every timed run is checked. */
#include "checkers/mpi/plain/stopwatch.h"
#include "labkit_mpi.h"
#include "scene.h"
#include "table.h"
#include "timing.h"

#include <stdio.h>
#include <time.h>

enum {
    SMALLEST_SIDE = 16,
    TARGET_SIDE = 256, /* Half a MiB, which most processors keep in a core's own cache. */
    LARGEST_SIDE = 1024,
    PERIOD = 10,
    MAX_STEPS = 200,
    CELLS_IN_A_RUN = 1 << 19,
    FEWEST_RUNS = 3,
    MAX_RUNS = 199
};

enum {
    PLAIN,
    OVERLAPPED,
    BLOCKS,
    SOLVERS
};

static const double SECONDS_FOR_A_SIZE = 1;

static struct solver {
    const char *name;
    sweep_function *sweep;
    MPI_Comm comm;
    bool wrong;
    struct part part;
} solvers[SOLVERS] = {{.name = "plain (tasks 2 and 3)", .sweep = sweep_plain},
                      {.name = "overlapped (tasks 3 and 4)", .sweep = sweep_overlapped},
                      {.name = "blocks (tasks 3 and 5)", .sweep = sweep_blocks}};

static int rank;
static int size;
static bool crowded;
static struct stopping timed = {.tolerance = -1, .period = PERIOD}; /* It never stops early. */

static void meet(void *unused)
{
    (void)unused;
    MPI_Barrier(MPI_COMM_WORLD);
}

/* Seconds for a step on rank 0 alone. The others sleep: spinning in MPI would slow it wherever
 * ranks share a core's hardware, and flatter the speedup. */
static double time_serial(struct part *whole, const struct part *start)
{
    double seconds = 0;
    if (rank == 0) {
        part_fill(whole, start);
        const double began = MPI_Wtime();
        solve_serial(whole, timed);
        seconds = (MPI_Wtime() - began) / timed.most_steps;
    }
    MPI_Request request;
    MPI_Ibcast(&seconds, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD, &request);
    for (int done = 0; !done;) {
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
        MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    }
    return seconds; /* NOLINT(*.MPI-Checker): it does not know that a test ends a request. */
}

static void call_solve(void *argument)
{
    struct solver *solver = argument;
    solve(&solver->part, solver->sweep, timed, solver->comm);
}

/* Seconds for a step, or NaN once the solver has been wrong. */
static double time_solver(struct solver *solver, const struct part *start, const struct part *end)
{
    if (solver->wrong)
        return NAN;
    part_fill(&solver->part, start);
    const double seconds = stopwatch_once(call_solve, solver, 1) / timed.most_steps;
    solver->wrong = on_any_rank(cells_differing(&solver->part, end) > 0);
    return seconds;
}

static void call_exchange(void *strip)
{
    exchange_rows(strip, MPI_COMM_WORLD);
}

static double time_exchange(void)
{
    if (solvers[PLAIN].wrong)
        return NAN;
    return stopwatch_once(call_exchange, &solvers[PLAIN].part, crowded ? 1 : 100);
}

/* This rank's part of a square plate, for that solver. */
static struct part part_for(int solver, int side)
{
    if (solver != BLOCKS || solvers[BLOCKS].wrong)
        return part_create(cut(side, size, rank), (struct span){0, side});
    int shape[2];
    int wraps[2];
    int place[2];
    MPI_Cart_get(solvers[BLOCKS].comm, 2, shape, wraps, place);
    return part_create(cut(side, shape[0], place[0]), cut(side, shape[1], place[1]));
}

/* Median seconds, or NaN for what is wrong. */
struct times {
    double serial;
    double exchange;
    double step[SOLVERS];
};

static struct times time_side(int side)
{
    const int steps = CELLS_IN_A_RUN / side / side;
    timed.most_steps = crowded             ? 1
                       : steps < PERIOD    ? PERIOD
                       : steps > MAX_STEPS ? MAX_STEPS
                                           : steps;
    struct part start = scene_create(side, side);
    struct part end = scene_create(side, side);
    solve_serial(&end, timed);
    for (int solver = 0; solver < SOLVERS; solver++)
        solvers[solver].part = part_for(solver, side);

    double serial[MAX_RUNS];
    double exchange[MAX_RUNS];
    double step[SOLVERS][MAX_RUNS];
    int runs = 0;
    const double deadline = MPI_Wtime() + SECONDS_FOR_A_SIZE;
    for (; runs < FEWEST_RUNS || (runs < MAX_RUNS && !on_any_rank(MPI_Wtime() > deadline));
         runs++) {
        serial[runs] = time_serial(&end, &start);
        /* The first to run after a sleep is at a disadvantage, so each has its turn at that. */
        for (int turn = 0; turn < SOLVERS; turn++) {
            const int solver = (runs + turn) % SOLVERS;
            step[solver][runs] = time_solver(&solvers[solver], &start, &end);
        }
        exchange[runs] = time_exchange();
    }

    struct times times = {.serial = timing_median(serial, runs),
                          .exchange = solvers[PLAIN].wrong ? NAN : timing_median(exchange, runs)};
    for (int solver = 0; solver < SOLVERS; solver++)
        times.step[solver] = solvers[solver].wrong ? NAN : timing_median(step[solver], runs);
    for (int solver = 0; solver < SOLVERS; solver++)
        free(solvers[solver].part.cells);
    free(start.cells);
    free(end.cells);
    return times;
}

static void time_sides(void)
{
    static const char *const headings[] = {"side",  "serial us",  "exchange us",
                                           "plain", "overlapped", "blocks",
                                           "model", "ranks",      NULL};
    struct table table = {0};
    if (rank == 0) {
        puts("Times are for one serial step and one exchange. Then come speedups over serial.\n");
        table = table_open("speedup", headings);
    }
    double at_target = NAN;
    for (int side = SMALLEST_SIDE; side <= LARGEST_SIDE; side *= 2) {
        if (side < size)
            continue;
        const struct times times = time_side(side);
        const double serial = times.serial;
        if (side == TARGET_SIDE)
            at_target = serial / times.step[PLAIN];
        if (rank == 0)
            table_row(&table,
                      (const double[]){side, serial * 1e6, times.exchange * 1e6,
                                       serial / times.step[PLAIN], serial / times.step[OVERLAPPED],
                                       serial / times.step[BLOCKS],
                                       serial / (serial / size + 2 * times.exchange), size});
    }
    if (rank != 0)
        return;
    table_close(&table);
    for (int solver = 0; solver < SOLVERS; solver++)
        if (solvers[solver].wrong)
            printf("Not timed: %s, which is wrong or not yet written. Try make test.\n",
                   solvers[solver].name);
    if (!isnan(at_target))
        printf("At %d by %d on %d ranks, the plain solver has %.2f times the serial speed.\n"
               "On two idle cores, aim for 1.7.\n",
               TARGET_SIDE, TARGET_SIDE, size, at_target);
}

/* It is too long for the terminal, so it is not a `struct table`. */
static void save_plate(const struct part *plate)
{
    FILE *file = fopen("plate.csv", "w");
    if (!file)
        err(1, "cannot create plate.csv");
    fputs("column,row,degrees\n", file);
    for (int row = 0; row < plate->rows.count; row++)
        for (int column = 0; column < plate->columns.count; column++)
            fprintf(file, "%d,%d,%.2f\n", column, row, *cell(plate, row, column));
    if (ferror(file) || fclose(file) != 0)
        err(1, "cannot write plate.csv");
}

static void solve_for_picture(int rows)
{
    const struct stopping stopping = {.tolerance = 0.01, .period = PERIOD, .most_steps = 10000};
    struct part plate = scene_create(rows, rows * 3 / 2);
    scene_solve(&plate, stopping);
    if (rank == 0) {
        int steps;
        if (scene_errors(&plate, stopping, &steps) == 0)
            save_plate(&plate);
        else
            puts("No heat map: the gather (task 1) or the stopping (task 3) is wrong or not done.");
    }
    free(plate.cells);
}

static bool cuts_cover(void)
{
    for (int side = SMALLEST_SIDE; side <= LARGEST_SIDE; side *= 2)
        for (int pieces = 1; pieces <= size && pieces <= side; pieces++)
            if (!cut_covers(side, pieces))
                return false;
    return true;
}

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size > LARGEST_SIDE || !cuts_cover()) {
        if (rank == 0)
            warnx("%s", size > LARGEST_SIDE ? "There are more ranks than rows."
                                            : "Task 1 is not done: the strips do not cover the "
                                              "plate. Try make test.");
        MPI_Finalize();
        return 1;
    }

    /* Ranks that share a core wait a time slice for each message, so their runs are kept short. */
    crowded = stopwatch_median(meet, NULL, 1, 9) > 5e-4;
    solvers[PLAIN].comm = solvers[OVERLAPPED].comm = MPI_COMM_WORLD;
    solvers[BLOCKS].comm = grid_create(MPI_COMM_WORLD);
    solvers[BLOCKS].wrong = on_any_rank(solvers[BLOCKS].comm == MPI_COMM_NULL);
    time_sides();

    int rows = crowded ? SMALLEST_SIDE : 4 * SMALLEST_SIDE;
    while (rows < size)
        rows *= 2;
    if (!solvers[PLAIN].wrong)
        solve_for_picture(rows);
    if (solvers[BLOCKS].comm != MPI_COMM_NULL)
        MPI_Comm_free(&solvers[BLOCKS].comm);
    return MPI_Finalize();
}
