/* Buffers that hold their newest store first. Under SC a store passes through at once. */
#include "machine.h"

#include <string.h>

bool machine_drain(struct machine *machine, enum model model, int core, int slot)
{
    struct buffer *buffer = &machine->buffers[core];
    const struct store store = buffer->stores[slot];
    for (int older = slot + 1; older < buffer->count; older++)
        if (model != PSO || buffer->stores[older].location == store.location)
            return false;
    machine->memory[store.location] = store.value;
    buffer->count--;
    memmove(buffer->stores + slot, buffer->stores + slot + 1,
            (size_t)(buffer->count - slot) * sizeof store);
    return true;
}

bool machine_execute(struct machine *machine, enum model model, int core,
                     struct instruction instruction)
{
    struct buffer *buffer = &machine->buffers[core];
    if (instruction.operation == FENCE)
        return buffer->count == 0;
    if (instruction.operation == STORE) {
        memmove(buffer->stores + 1, buffer->stores, (size_t)buffer->count * sizeof *buffer->stores);
        buffer->stores[0] = (struct store){instruction.location, instruction.value};
        buffer->count++;
        return model != SC || machine_drain(machine, model, core, 0);
    }
    int view[LOCATIONS];
    memcpy(view, machine->memory, sizeof view);
    for (int slot = buffer->count - 1; slot >= 0; slot--)
        view[buffer->stores[slot].location] = buffer->stores[slot].value;
    machine->registers[instruction.target] = view[instruction.location];
    return true;
}
