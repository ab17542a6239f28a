/* Tasks 1 and 2: the moves of a machine with store buffers. A buffer holds its oldest store first.
 */
#include "machine.h"

/* The loop runs from the newest store, since that one hides any older to the same location. */
static int value_seen(const struct machine *machine, int core, int location)
{
    const struct buffer *buffer = &machine->buffers[core];
    for (int slot = buffer->count - 1; slot >= 0; slot--)
        if (buffer->stores[slot].location == location)
            return buffer->stores[slot].value;
    return machine->memory[location];
}

/* Under SC the buffer stays empty, so loads and fences need no case of their own. */
bool machine_execute(struct machine *machine, enum model model, int core,
                     struct instruction instruction)
{
    struct buffer *buffer = &machine->buffers[core];
    switch (instruction.operation) {
    case STORE:
        if (model == SC)
            machine->memory[instruction.location] = instruction.value;
        else
            buffer->stores[buffer->count++] =
                (struct store){instruction.location, instruction.value};
        break;
    case LOAD:
        machine->registers[instruction.target] = value_seen(machine, core, instruction.location);
        break;
    case FENCE:
        return buffer->count == 0;
    }
    return true;
}

static bool may_leave(const struct buffer *buffer, enum model model, int slot)
{
    if (model == TSO)
        return slot == 0;
    for (int older = 0; older < slot; older++)
        if (buffer->stores[older].location == buffer->stores[slot].location)
            return false;
    return true;
}

bool machine_drain(struct machine *machine, enum model model, int core, int slot)
{
    struct buffer *buffer = &machine->buffers[core];
    if (!may_leave(buffer, model, slot))
        return false;
    machine->memory[buffer->stores[slot].location] = buffer->stores[slot].value;

    /* A store's place is all that tells its age, so the rest must keep their order. */
    buffer->count--;
    for (int i = slot; i < buffer->count; i++)
        buffer->stores[i] = buffer->stores[i + 1];
    return true;
}
