/* make run NP=3 ARGS='20 60'
 * Solves a plate of that many rows and columns with your tasks 1 to 3, draws it, and compares it
 * with the serial solver's. */
#include "scene.h"

#include <stdio.h>

enum {
    LONGEST_SIDE = 200
};

static const struct stopping STOPPING = {.tolerance = 0.01, .period = 5, .most_steps = 10000};

/* The length of a side, or 0 if the text is not one. */
static int read_side(const char *text)
{
    char *end;
    const long side = strtol(text, &end, 10);
    return *end || side < 1 || side > LONGEST_SIDE ? 0 : (int)side;
}

static char shade_of(double degrees)
{
    static const char shades[] = " .:-=+*#%@";
    if (isnan(degrees))
        return '?';
    return shades[(int)fmin(fmax(degrees / 10, 0), 9)];
}

static void draw(const struct part *plate, int size)
{
    for (int rank = 0; rank < size; rank++) {
        const struct span rows = cut(plate->rows.count, size, rank);
        for (int row = rows.first; row < rows.first + rows.count; row++) {
            putchar('|');
            for (int column = 0; column < plate->columns.count; column++)
                putchar(shade_of(*cell(plate, row, column)));
            if (row == rows.first)
                printf("| rank %d\n", rank);
            else
                puts("|");
        }
    }
    puts("From 0 to 100 degrees, in tens: \" .:-=+*#%@\". A ? came from an unfilled ghost.");
}

static int solve_and_draw(int rows, int columns, int rank, int size)
{
    struct part plate = scene_create(rows, columns);
    const int steps = scene_solve(&plate, STOPPING);
    bool right = true;
    if (rank == 0) {
        int serial_steps;
        const long errors = scene_errors(&plate, STOPPING, &serial_steps);
        draw(&plate, size);
        printf("Yours took %d steps, and the serial solver %d. Of %d cells, %ld differ.\n", steps,
               serial_steps, rows * columns, errors);
        right = errors == 0 && steps == serial_steps;
        if (!right)
            puts("One of tasks 1 to 3 is not done. Try make test.");
    }
    free(plate.cells);
    return right ? 0 : 1;
}

int main(int argc, char **argv)
{
    int rank;
    int size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    const int rows = argc == 3 ? read_side(argv[1]) : 20;
    const int columns = argc == 3 ? read_side(argv[2]) : 60;
    int status = 2;
    if ((argc != 1 && argc != 3) || rows < size || columns == 0) {
        if (rank == 0)
            warnx("ARGS is rows and columns, each from 1 to %d, with a row or more for each rank.",
                  LONGEST_SIDE);
    } else if (!cut_covers(rows, size)) {
        if (rank == 0)
            warnx("Task 1 is not done: the strips do not cover the plate. Try make test.");
    } else {
        status = solve_and_draw(rows, columns, rank, size);
    }
    MPI_Finalize();
    return status;
}
