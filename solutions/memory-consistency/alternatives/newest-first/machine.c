/* Tasks 1 and 2: the moves of a machine with store buffers. The newest store is in slot 0. */
#include "machine.h"

#include <string.h>

bool machine_execute(struct machine *machine, enum model model, int core,
                     struct instruction instruction)
{
    struct buffer *own = &machine->buffers[core];
    if (instruction.operation == FENCE)
        return own->count == 0;
    if (instruction.operation == LOAD) {
        int value = machine->memory[instruction.location];
        for (int i = own->count - 1; i >= 0; i--)
            if (own->stores[i].location == instruction.location)
                value = own->stores[i].value;
        machine->registers[instruction.target] = value;
    } else if (model == SC) {
        machine->memory[instruction.location] = instruction.value;
    } else {
        memmove(own->stores + 1, own->stores, (size_t)own->count * sizeof own->stores[0]);
        own->stores[0] = (struct store){instruction.location, instruction.value};
        own->count++;
    }
    return true;
}

bool machine_drain(struct machine *machine, enum model model, int core, int slot)
{
    struct buffer *own = &machine->buffers[core];
    const struct store leaving = own->stores[slot];
    for (int i = slot + 1; i < own->count; i++)
        if (model == TSO || own->stores[i].location == leaving.location)
            return false;
    machine->memory[leaving.location] = leaving.value;
    own->count--;
    for (int i = slot; i < own->count; i++)
        own->stores[i] = own->stores[i + 1];
    return true;
}
