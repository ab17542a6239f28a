/* The outcomes that a model allows, found without buffers. The loads and stores take effect one at
 * a time, in any order that keeps the pairs of a core that the model does not relax. A load that
 * takes effect before an earlier store of its own core to that location reads the latest such
 * store. */
#ifndef ORACLE_H
#define ORACLE_H

#include "tests/outcomes.h"

struct event {
    struct instruction instruction;
    unsigned must_follow; /* A set of events, with a bit for each. */
    int own_store;        /* The core's latest earlier store to this location, or NONE. */
};

struct events {
    int count;
    struct event each[32];
};

static inline bool keeps_order(enum model model, struct instruction earlier,
                               struct instruction later)
{
    if (model == SC || earlier.operation == LOAD)
        return true;
    return later.operation == STORE && (model == TSO || earlier.location == later.location);
}

static inline void add_events(struct events *events, const struct program *program, int core,
                              enum model model)
{
    const int first = events->count;
    int last_fence = first;
    for (int i = 0; i < program->length[core]; i++) {
        struct event event = {program->code[core][i], 0, NONE};
        if (event.instruction.operation == FENCE) {
            last_fence = events->count;
            continue;
        }
        for (int before = first; before < events->count; before++) {
            const struct instruction earlier = events->each[before].instruction;
            if (before < last_fence || keeps_order(model, earlier, event.instruction))
                event.must_follow |= 1U << before;
            if (earlier.operation == STORE && earlier.location == event.instruction.location)
                event.own_store = before;
        }
        events->each[events->count++] = event;
    }
}

static inline void try_orders(const struct events *events, unsigned done, struct outcome now,
                              struct outcomes *set)
{
    if (done + 1 == 1U << events->count)
        outcomes_add(set, &now);
    for (int i = 0; i < events->count; i++) {
        const struct event *event = &events->each[i];
        if ((done >> i & 1) || (event->must_follow & ~done))
            continue;
        const struct instruction instruction = event->instruction;
        struct outcome next = now;
        if (instruction.operation == STORE)
            next.memory[instruction.location] = instruction.value;
        else if (event->own_store != NONE && !(done >> event->own_store & 1))
            next.registers[instruction.target] = events->each[event->own_store].instruction.value;
        else
            next.registers[instruction.target] = now.memory[instruction.location];
        try_orders(events, done | 1U << i, next, set);
    }
}

static inline void list_allowed(struct outcomes *set, const struct program *program,
                                enum model model)
{
    struct events events = {0};
    for (int core = 0; core < program->cores; core++)
        add_events(&events, program, core, model);
    set->count = 0;
    try_orders(&events, 0, (struct outcome){0}, set);
}

#endif
