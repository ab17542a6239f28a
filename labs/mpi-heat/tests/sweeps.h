/* Tries a sweep, with an update function that watches what it is asked to do, and when. */
#ifndef SWEEPS_H
#define SWEEPS_H

#include "trial.h"

static const char STARTS[] = "MPI_Isend MPI_Issend MPI_Irecv";
static const char WAITS[] = "MPI_Wait MPI_Waitall MPI_Waitany MPI_Waitsome";

static struct watch {
    const struct part *whole; /* As it was before the sweep. */
    enum colour colour;
    struct row_record {
        bool updated;
        long starts; /* How many calls of each kind came before the row's update. */
        long waits;
    } * rows;
} watch;

static inline void check_ghost(const struct part *part, int row, int column)
{
    if (!is_ghost(part, watch.whole, row, column))
        return;
    const char *advice = "An update is about to read it. Has the right message arrived by now?";
    if (ranks_calls(STARTS) > 0 && ranks_calls(WAITS) == 0)
        advice = "An update is about to read it, but a buffer is not ready before the wait.";
    else if (column < 0 || column == part->columns.count)
        advice = "An update is about to read it. Has this column arrived, and are its cells "
                 "row_stride() apart?";
    check_cell(part, watch.whole, row, column, advice);
}

/* Checks the ghosts that an update of this row is about to read. */
static inline void check_ghosts_of(const struct part *part, int row)
{
    for (int column = 0; column < part->columns.count; column++) {
        if ((part->rows.first + row + part->columns.first + column) % 2 != (int)watch.colour)
            continue;
        check_ghost(part, row - 1, column);
        check_ghost(part, row + 1, column);
        check_ghost(part, row, column - 1);
        check_ghost(part, row, column + 1);
    }
}

static inline double watched_update(struct part *part, enum colour colour, int from, int to)
{
    if (from >= to)
        return 0;
    CHECK(from >= 0 && to <= part->rows.count,
          "update is given rows %d to %d, but this part's own rows are 0 to %d.\n"
          "Count rows in the part, not in the plate.",
          from, to - 1, part->rows.count - 1);
    CHECK(colour == watch.colour, "update is not given the colour that the sweep was given.");
    const struct row_record record = {true, ranks_calls(STARTS), ranks_calls(WAITS)};
    for (int row = from; row < to; row++) {
        CHECK(!watch.rows[row].updated, "Row %d is updated twice.%s", row,
              part->rows.count == 1
                  ? " This part has one row, which is both its first and its last."
                  : "");
        check_ghosts_of(part, row);
        watch.rows[row] = record;
    }
    return relax(part, colour, from, to);
}

/* Sweeps the trial's whole plate serially. Returns the largest change within this rank's part. */
static inline double sweep_whole(struct trial *trial, enum colour colour)
{
    const struct part *part = &trial->part;
    struct part before = part_of(&trial->whole, part->rows, part->columns);
    relax(&trial->whole, colour, 0, trial->whole.rows.count);
    double largest = 0;
    for (int row = 0; row < part->rows.count; row++)
        for (int column = 0; column < part->columns.count; column++)
            largest = fmax(largest, fabs(value_in(&trial->whole, part, row, column) -
                                         *cell(&before, row, column)));
    free(before.cells);
    return largest;
}

/* One sweep of an open trial: its result first, and then its cost. */
static inline void try_sweep(struct trial *trial, sweep_function *sweep, enum colour colour,
                             long rounds)
{
    part_fill(&trial->part, &trial->whole);
    trial->part.update = watched_update;
    free(watch.rows);
    watch =
        (struct watch){&trial->whole, colour, calloc(trial->part.rows.count, sizeof *watch.rows)};
    CHECK(watch.rows, "The test ran out of memory.");

    ranks_begin();
    const double change = takes_part(trial) ? sweep(&trial->part, colour, trial->comm) : 0;
    ranks_end();

    const double expected = sweep_whole(trial, colour);
    if (takes_part(trial)) {
        for (int row = 0; row < trial->part.rows.count; row++)
            CHECK(watch.rows[row].updated, "Row %d of this part's %d is never passed to update.",
                  row, trial->part.rows.count);
        check_part(&trial->part, &trial->whole, "Only update may change a part's own cells.");
        CHECK(change == expected,
              "The cells are right, but it returns %.6f, and the largest change here was %.6f.\n"
              "Take the largest of what all this rank's calls of update return.",
              change, expected);
    }
    check_exchange_cost(trial, rounds);
}

#endif
