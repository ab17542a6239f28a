/* The solver that you write. Read plate.h first. These rules hold for every function with a comm.
 *
 * All ranks of comm call it together. comm need not be MPI_COMM_WORLD, and "rank" means the rank in
 * comm. Do not count on a send being buffered. Finish every request, and free what you allocate.
 *
 * A strip is a part that has all the plate's columns. Rank 0 has the top strip, rank 1 the next,
 * and so on. Each has one row or more, and one column or more. Their heights may differ by any
 * amount: do not assume that they came from your `cut`. */
#ifndef HEAT_H
#define HEAT_H

#include "plate.h"

#include <mpi.h>

/* Task 1, in strips.c. Cuts n rows into pieces, and returns piece number `piece`, from 0. Piece 0
 * starts at row 0, each of the others starts where the one before ends, and together they cover all
 * n. Their counts differ by at most 1. 1 <= pieces <= n <= 30,000. It makes no MPI call. */
struct span cut(int n, int pieces, int piece);

/* Task 1, in strips.c. Copies every rank's own cells to their place in `whole`, a part that covers
 * the plate, on the root. On other ranks, whole is NULL. The strip stays as it was. A rank may
 * call it again at once, while others are still in the call before.
 *
 * The frame of whole is already right, and must end so. You may send each row with its two frame
 * cells, but no ghost row. Beyond that, a rank may send 16 bytes to each other rank. Its messages
 * and its collective calls together number at most 4, unless it is the root. */
void gather_strips(const struct part *strip, struct part *whole, int root, MPI_Comm comm);

/* Task 2, in exchange.c. Fills columns 0 to columns.count - 1 of each ghost row from the nearest
 * row of the neighbour on that side. The strip's own cells and the fixed ones stay as they were.
 *
 * A rank sends one message to each neighbour, of at most columns.count doubles, and nothing else.
 * It makes no collective call, not even a neighbourhood one. In one round a rank can send one
 * message and receive one, and the exchange takes at most 4 rounds on any number of ranks. */
void exchange_rows(struct part *strip, MPI_Comm comm);

/* A sweep updates the cells of one colour, as if the plate were in one piece. It passes each of the
 * part's rows to part->update exactly once, and returns the largest change in this rank's part.
 * The ghosts are garbage when it starts. It has the limits of one exchange: on messages, values,
 * rounds and collective calls. */
typedef double sweep_function(struct part *part, enum colour colour, MPI_Comm comm);

/* Task 3, in solve.c. A sweep of a strip. */
double sweep_plain(struct part *strip, enum colour colour, MPI_Comm comm);

/* Task 3, in solve.c. Takes steps, each of two calls to `sweep`, until `stopping` says to stop.
 * Returns the number taken, on every rank. Apart from the sweeps, it sends no message, and makes at
 * most one collective call each time that it checks whether to stop. */
int solve(struct part *part, sweep_function *sweep, struct stopping stopping, MPI_Comm comm);

/* Task 4, in overlap.c. A sweep of a strip that works while its messages travel. It updates all
 * rows but the first and the last after starting every send and receive, and before waiting for
 * any. Use MPI_Isend and MPI_Irecv, or persistent requests, and any of the MPI_Wait calls.
 * Blocking sends and receives are refused. So are probes and the MPI_Test calls, since a loop on
 * those is just another way to wait. */
double sweep_overlapped(struct part *strip, enum colour colour, MPI_Comm comm);

/* Task 5 (stretch), in blocks.c. A new Cartesian communicator of all the ranks of comm, which the
 * caller frees. It has two dimensions, of the sizes that MPI_Dims_create picks, and neither wraps
 * round. Coordinate 0 grows down the plate, and coordinate 1 to the right. */
MPI_Comm grid_create(MPI_Comm comm);

/* Task 5 (stretch), in blocks.c. A sweep of a block, on such a grid. Blocks in one row of the grid
 * have the same rows of the plate, and likewise for columns. None is empty. A rank sends one
 * message to each of up to four neighbours, of at most as many doubles as their shared side is
 * long, in at most 8 rounds. Describe a column by a datatype, made and freed in each call. */
double sweep_blocks(struct part *block, enum colour colour, MPI_Comm grid);

#endif
