/* Tasks 1 and 2: the moves of a machine with store buffers. machine.h has the rules. */
#include "machine.h"

bool machine_execute(struct machine *machine, enum model model, int core,
                     struct instruction instruction)
{
    /* TODO(task 1): carry out a STORE, a LOAD or a FENCE under SC. */
    /* TODO(task 2): under TSO and PSO, each of the three involves this core's buffer. */
    (void)machine;
    (void)model;
    (void)core;
    (void)instruction;
    return false;
}

bool machine_drain(struct machine *machine, enum model model, int core, int slot)
{
    /* TODO(task 2): if the model lets this store leave, write it and take it out of the buffer. */
    (void)machine;
    (void)model;
    (void)core;
    (void)slot;
    return false;
}
