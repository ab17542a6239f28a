/* A machine whose cores share one memory, and each have a private buffer of stores on their way to
 * it. You write its two kinds of move, and search.h tries them in every order.
 *
 *            SC               TSO and PSO
 *   store    writes memory    joins its core's buffer
 *   load     reads memory     reads the latest store to its location that is in its own core's
 *                             buffer, or memory if there is none; it never waits
 *   fence    does nothing     waits until its own core's buffer is empty
 *
 * Under TSO, a core's stores leave its buffer in the order they came. Under PSO, that holds only
 * among stores to the same location.
 *
 * The tests compare the outcomes that your moves can reach with those that these rules allow. Keep
 * no state outside struct machine: the search copies it, and comes back to old copies. */
#ifndef MACHINE_H
#define MACHINE_H

#include "litmus.h"

struct store {
    int location;
    int value;
};

/* The waiting stores are in stores[0] to stores[count - 1], in an order of your choice. The search
 * clears the rest after each move. There is room for every store of a program. */
struct buffer {
    struct store stores[MOST_STORES]; /* Compilers check no index into a struct's last array. */
    int count;
};

struct machine {
    int memory[LOCATIONS];
    int registers[REGISTERS];
    struct buffer buffers[MOST_CORES];
};

/* Carries out the core's next instruction and returns true, or returns false if it must wait.
 * A fence only waits: it does not drain the buffer itself. */
bool machine_execute(struct machine *machine, enum model model, int core,
                     struct instruction instruction);

/* Moves the one store in stores[slot] from the core's buffer to memory and returns true, or returns
 * false if that store may not leave yet. slot is below the buffer's count. */
bool machine_drain(struct machine *machine, enum model model, int core, int slot);

#endif
