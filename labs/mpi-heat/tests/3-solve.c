/* Task 3: one sweep, then the whole solver. */
#include "sweeps.h"

#include <limits.h>

TASK(3);
CHECKER(mpi);

static void try_plain(struct trial *trial, enum spacing heights, int columns)
{
    strips_open(trial, "sweep_plain", heights, columns);
    forbid_collectives();
    try_sweep(trial, sweep_plain, RED, STRIP_ROUNDS);
    try_sweep(trial, sweep_plain, BLACK, STRIP_ROUNDS);
    trial_close(trial);
}

static void plain_cases(struct trial *trial)
{
    for_each_shape(trial, try_plain);
}

TEST(plain_sweep, 5, "a sweep of the strips equals a sweep of the whole plate")
{
    on_each_communicator(plain_cases);
}

/* The solver is given a sweep that sends nothing: it reports changes from a script. Each step's
 * largest change lies on one rank and in one colour, and both move from step to step. */
enum {
    SCRIPT_STEPS = 12,
    LONG_PERIOD = 20011
};

static const double TOLERANCE = 0.5;

static struct script {
    const struct trial *trial;
    const double *largest; /* For each step. It repeats. */
    int due;               /* The step after which it should stop. */
    int sweeps;
} script;

/* The rank that has the largest change of a step, which counts from 0. */
static int holder_of(int step)
{
    const int p = script.trial->p;
    return p == LARGE_WORLD ? p - 1 - step % p : (step + 1) % p;
}

static double scripted_sweep(struct part *part, enum colour colour, MPI_Comm comm)
{
    const struct trial *trial = script.trial;
    const int step = script.sweeps / 2;
    CHECK(part->cells == trial->part.cells && comm == trial->comm,
          "The sweep is not given the part and the communicator that solve was given.");
    CHECK((int)colour == script.sweeps % 2, "Sweep %d is %s. A step is red, then black.",
          script.sweeps + 1, colour == RED ? "red" : "black");
    CHECK(step < script.due,
          "It should stop after %d steps, but starts another.\n"
          "It stops at most_steps, or at a multiple of period if the largest change, not the sum "
          "of changes, is at most the tolerance.",
          script.due);
    script.sweeps++;
    const bool has_largest = holder_of(step) == trial->rank && step / 2 % 2 == (int)colour;
    return has_largest ? script.largest[step % SCRIPT_STEPS] : 0.375;
}

static void check_stop(int returned, struct stopping stopping)
{
    const int steps = script.sweeps / 2;
    CHECK(script.sweeps > 0 || script.due == 0, "It never calls the sweep that it is given.");
    CHECK(script.sweeps % 2 == 0, "It stops between a step's red sweep and its black one.");
    if (steps < script.due) {
        const int last = steps - 1;
        const int holder = holder_of(last);
        CHECK(steps % stopping.period == 0,
              "It stops after step %d, which is neither a multiple of period nor most_steps.",
              steps);
        const double change = script.largest[last % SCRIPT_STEPS];
        CHECK((float)change > TOLERANCE,
              "It stops after step %d, in which a cell changed by %.13g.\n"
              "That is more than the tolerance. Is the change kept as a double?",
              steps, change);
        CHECK(false,
              "It stops after step %d, in which a %s cell on rank %d of comm changed by %g.\n%s",
              steps, last / 2 % 2 == RED ? "red" : "black", holder, change,
              holder == script.trial->rank
                  ? "A step's change is the larger of its two sweeps'."
                  : "This rank's own part had settled, but all ranks must agree before any stops.");
    }
    CHECK(returned == steps, "It takes %d steps, but returns %d.", steps, returned);
}

static void try_script(struct trial *trial, const double largest[SCRIPT_STEPS], int period,
                       int most_steps, int due)
{
    const struct stopping stopping = {TOLERANCE, period, most_steps};
    char call[300];
    int length = snprintf(
        call, sizeof call,
        "solve (tolerance %g, period %d, most_steps %d), with a sweep of the test's own whose "
        "largest changes are",
        TOLERANCE, period, most_steps);
    for (int step = 0; step < SCRIPT_STEPS; step++)
        length += snprintf(call + length, sizeof call - (size_t)length, " %.13g,", largest[step]);
    strips_open(trial, call, ALL_ONE, 1);
    ranks_forbid("messages", "Leave messages to the sweep, and agree with one collective call.");
    script = (struct script){trial, largest, due, 0};

    /* A rank that stops alone is told so here, before the others deadlock for want of it. */
    ranks_begin();
    if (takes_part(trial))
        check_stop(solve(&trial->part, scripted_sweep, stopping, trial->comm), stopping);
    ranks_end();

    const long collectives = ranks_traffic()->most.collectives;
    CHECK(collectives <= due / period,
          "It stops correctly, but makes %ld collective calls, and the limit is %d: one for each "
          "look at the plate.",
          collectives, due / period);
    check_nothing_leaks();
    trial_close(trial);
}

/* The plate has settled at one look, and at no look before it. Between looks, it may seem to. */
static void try_random_script(struct trial *trial)
{
    struct generator numbers = size_numbers();
    const int period = 1 + (int)generator_below(&numbers, 4);
    const int settled = period * (1 + (int)generator_below(&numbers, SCRIPT_STEPS / period));
    const int most_steps = 1 + (int)generator_below(&numbers, 4 * SCRIPT_STEPS);
    double largest[SCRIPT_STEPS];
    for (int step = 1; step <= SCRIPT_STEPS; step++) {
        const bool is_small = step % period == 0 ? step == settled : generator_below(&numbers, 2);
        largest[step - 1] = is_small ? 0.4 : 1 + generator_below(&numbers, 9);
    }
    try_script(trial, largest, period, most_steps, most_steps < settled ? most_steps : settled);
}

static void try_solve(struct trial *trial)
{
    strips_open(trial, "solve with sweep_plain", UNEVEN, 5);
    ranks_forbid("", "");

    /* The tolerance is the change in the fourth step, so that there is a reason to stop. */
    struct part ahead = part_of(&trial->whole, trial->whole.rows, trial->whole.columns);
    struct stopping stopping = {.period = 2, .most_steps = 9};
    for (int step = 0; step < 4; step++)
        stopping.tolerance = step_serial(&ahead);
    free(ahead.cells);
    const int expected = solve_serial(&trial->whole, stopping);

    ranks_begin();
    const int steps =
        takes_part(trial) ? solve(&trial->part, sweep_plain, stopping, trial->comm) : expected;
    ranks_end();

    CHECK(steps == expected,
          "It returns %d steps, and the serial solver %d.\nDoes plain_sweep pass? Is the change "
          "kept as a double?",
          steps, expected);
    if (takes_part(trial))
        check_part(&trial->part, &trial->whole, "Does plain_sweep pass?");
    trial_close(trial);
}

static void solve_cases(struct trial *trial)
{
    /* Step 5 meets the tolerance exactly. Later steps rise above it again. */
    static const double largest[SCRIPT_STEPS] = {9, 7, 4, 2, 0.5, 3, 0.4, 0.6, 0.4, 1, 1, 0.4};
    try_script(trial, largest, 1, 100, 5);
    if (trial->p == LARGE_WORLD) {
        try_solve(trial);
        return;
    }
    if (trial->is_world && trial->p == 2) {
        /* To a float, the first change is no more than the tolerance. */
        try_script(trial, (const double[SCRIPT_STEPS]){0.5 + 1e-12, 0.4}, 1, INT_MAX, 2);
        /* Of the looks, only the sixth falls on the sixth of these steps. */
        try_script(trial, (const double[SCRIPT_STEPS]){1, 1, 1, 1, 1, 0.4, 1, 1, 1, 1, 1, 1},
                   LONG_PERIOD, INT_MAX, 6 * LONG_PERIOD);
    }
    try_script(trial, largest, 3, 100, 9);
    try_script(trial, largest, 2, 100, 12);
    try_script(trial, largest, 4, 6, 6);
    try_script(trial, largest, 1, 0, 0);
    if (trial->is_world)
        try_random_script(trial);
    try_solve(trial);
}

TEST(solve_together, 20, "all ranks stop together, on exactly the serial solver's plate")
{
    on_each_communicator(solve_cases);
}
