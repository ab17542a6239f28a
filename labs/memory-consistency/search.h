/* Finds every state that your machine can reach with a program, by trying each move in each state.
 * It knows no model's rules. For task 3 you need only can_end_in, at the bottom. */
#ifndef SEARCH_H
#define SEARCH_H

#include "machine.h"

#include <err.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    NONE = -1,
    BUCKETS = 2048,
    MOST_STATES = 50000
};

/* It holds only ints, so it has no padding, and memcmp can compare two. */
struct state {
    struct machine machine;
    int executed[MOST_CORES];
};

struct node {
    struct state state;
    int parent; /* The node from which this one was first reached, */
    int core;   /* by a move of this core, */
    int slot;   /* which drained this slot, or executed an instruction if it is NONE. */
    int next_in_bucket;
    bool final;
};

struct search {
    const struct program *program;
    enum model model;
    struct node *nodes; /* The start is node 0. */
    int count;
    int room;
    int buckets[BUCKETS];
    const char *fault; /* Why the search gave up, or NULL. */
    int faulty_node;
};

static inline int *search_bucket(struct search *search, const struct state *state)
{
    uint32_t hash = 0;
    for (int i = 0; i < LOCATIONS; i++)
        hash = hash * 31 + (uint32_t)state->machine.memory[i];
    for (int i = 0; i < REGISTERS; i++)
        hash = hash * 31 + (uint32_t)state->machine.registers[i];
    for (int i = 0; i < search->program->cores; i++)
        hash = (hash * 31 + (uint32_t)state->executed[i]) * 31 +
               (uint32_t)state->machine.buffers[i].count;
    return &search->buckets[hash % BUCKETS];
}

static inline void search_append(struct search *search, const struct node *node)
{
    if (search->count == search->room) {
        search->room = search->room ? 2 * search->room : 256;
        struct node *nodes = realloc(search->nodes, (size_t)search->room * sizeof *nodes);
        if (!nodes)
            err(1, "cannot hold %d states", search->room);
        search->nodes = nodes;
    }
    search->nodes[search->count++] = *node;
}

static inline void search_add_if_new(struct search *search, struct node *node)
{
    int *bucket = search_bucket(search, &node->state);
    for (int i = *bucket; i != NONE; i = search->nodes[i].next_in_bucket)
        if (memcmp(&search->nodes[i].state, &node->state, sizeof node->state) == 0)
            return;
    node->next_in_bucket = *bucket;
    *bucket = search->count;
    search_append(search, node);
}

static inline void search_give_up(struct search *search, int node, const char *fault)
{
    search->fault = fault;
    search->faulty_node = node;
}

/* A wrong count would make the search endless, or lead it outside the buffer. */
static inline const char *miscount(const struct machine *before, const struct node *after)
{
    for (int core = 0; core < MOST_CORES; core++) {
        const int count = after->state.machine.buffers[core].count;
        const int gained = count - before->buffers[core].count;
        if (core != after->core && gained != 0)
            return "A move changed the buffer of another core.";
        if (core == after->core && after->slot != NONE && gained != -1)
            return "machine_drain returned true, but the buffer's count did not fall by 1.";
        if (after->slot == NONE && gained < 0)
            return "machine_execute took a store out of the buffer, which only machine_drain may "
                   "do.\nA fence does not empty the buffer: it returns false until that is done.";
        if (after->slot == NONE && (gained > 1 || count > MOST_STORES))
            return "machine_execute may add one store to a buffer, but the count says otherwise.";
    }
    return NULL;
}

/* Returns whether the machine made the move. */
static inline bool search_try(struct search *search, int parent, int core, int slot)
{
    struct node node = {search->nodes[parent].state, parent, core, slot, NONE, false};
    struct machine *machine = &node.state.machine;
    const struct instruction *code = search->program->code[core];
    if (slot == NONE
            ? !machine_execute(machine, search->model, core, code[node.state.executed[core]++])
            : !machine_drain(machine, search->model, core, slot))
        return false;

    const char *fault = miscount(&search->nodes[parent].state.machine, &node);
    if (fault) {
        search_give_up(search, search->count, fault);
        search_append(search, &node);
        return true;
    }
    struct buffer *buffer = &machine->buffers[core];
    for (int i = buffer->count; i < MOST_STORES; i++)
        buffer->stores[i] = (struct store){0, 0};
    search_add_if_new(search, &node);
    return true;
}

static inline void search_expand(struct search *search, int node)
{
    int tried = 0;
    int made = 0;
    for (int core = 0; core < search->program->cores; core++) {
        const struct state *state = &search->nodes[node].state;
        const int first = state->executed[core] < search->program->length[core] ? NONE : 0;
        const int waiting = state->machine.buffers[core].count;
        for (int slot = first; slot < waiting; slot++, tried++)
            made += search_try(search, node, core, slot);
    }
    search->nodes[node].final = tried == 0;
    if (tried > 0 && made == 0)
        search_give_up(search, node,
                       "Your machine is stuck: work is left, but every move returned false.");
    if (search->count > MOST_STATES)
        search_give_up(search, node, "Your machine has too many states. Is a value uninitialised?");
}

/* The program must outlive the search, which the caller ends with search_free. */
static inline void search_run(struct search *search, const struct program *program,
                              enum model model)
{
    *search = (struct search){.program = program, .model = model};
    for (int i = 0; i < BUCKETS; i++)
        search->buckets[i] = NONE;
    search_add_if_new(search, &(struct node){.parent = NONE});
    for (int node = 0; node < search->count && !search->fault; node++)
        search_expand(search, node);
}

static inline void search_free(struct search *search)
{
    free(search->nodes);
    search->nodes = NULL;
}

static inline struct outcome search_outcome(const struct search *search, int node)
{
    const struct machine *machine = &search->nodes[node].state.machine;
    struct outcome outcome;
    memcpy(outcome.registers, machine->registers, sizeof outcome.registers);
    memcpy(outcome.memory, machine->memory, sizeof outcome.memory);
    return outcome;
}

/* A final node whose outcome fits the pattern, or NONE. */
static inline int search_find(const struct search *search, const struct outcome *pattern)
{
    for (int node = 0; node < search->count; node++) {
        if (!search->nodes[node].final)
            continue;
        const struct outcome outcome = search_outcome(search, node);
        if (outcome_fits(&outcome, pattern))
            return node;
    }
    return NONE;
}

/* Whether some run of the program on your machine ends in an outcome that fits the pattern. */
static inline bool can_end_in(const struct program *program, enum model model,
                              const struct outcome *pattern)
{
    struct search search;
    search_run(&search, program, model);
    const bool found = search_find(&search, pattern) != NONE;
    search_free(&search);
    return found;
}

#endif
