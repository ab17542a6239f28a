/* Programs, outcomes and runs of the student's machine, written out for a message. */
#ifndef PAGES_H
#define PAGES_H

#include "labkit_helpers.h"
#include "notation.h"
#include "search.h"

#include <stdio.h>

/* Fills the last line with spaces up to a column. */
static inline void page_tab(struct string *page, int column)
{
    const char *newline = strrchr(page->text, '\n');
    const int used = (int)strlen(newline ? newline + 1 : page->text);
    string_add(page, "%*s", used < column ? column - used : 1, "");
}

static inline void page_store(struct string *page, struct store store)
{
    const bool known = store.location >= 0 && store.location < LOCATIONS;
    string_add(page, "%c=%d", known ? LOCATION_NAMES[store.location] : '?', store.value);
}

static inline void page_instruction(struct string *page, struct instruction instruction)
{
    if (instruction.operation == STORE)
        page_store(page, (struct store){instruction.location, instruction.value});
    else if (instruction.operation == LOAD)
        string_add(page, "r%d=%c", instruction.target, LOCATION_NAMES[instruction.location]);
    else
        string_add(page, "fence");
}

static inline void page_program(struct string *page, const struct program *program)
{
    for (int core = 0; core < program->cores; core++) {
        string_add(page, "\n    core %d:", core);
        for (int i = 0; i < program->length[core]; i++) {
            string_add(page, "  ");
            page_instruction(page, program->code[core][i]);
        }
    }
    string_add(page, "\n");
}

/* A pattern with 0 for each register and location that the program uses, and ANY for the rest. */
static inline struct outcome names_used(const struct program *program)
{
    struct outcome used = read_pattern("");
    for (int core = 0; core < program->cores; core++) {
        for (int i = 0; i < program->length[core]; i++) {
            const struct instruction instruction = program->code[core][i];
            if (instruction.operation == LOAD)
                used.registers[instruction.target] = 0;
            if (instruction.operation != FENCE)
                used.memory[instruction.location] = 0;
        }
    }
    return used;
}

/* A name that the program does not use is shown only if something was written there. */
static inline bool is_shown(int value, int used)
{
    return value != ANY && (used != ANY || value != 0);
}

static inline void page_memory(struct string *page, const struct program *program,
                               const int *memory)
{
    const struct outcome used = names_used(program);
    for (int i = 0; i < LOCATIONS; i++)
        if (is_shown(memory[i], used.memory[i]))
            string_add(page, " %c=%d", LOCATION_NAMES[i], memory[i]);
}

/* Each value comes with a space before it. */
static inline void page_outcome(struct string *page, const struct program *program,
                                const struct outcome *outcome)
{
    const struct outcome used = names_used(program);
    for (int i = 0; i < REGISTERS; i++)
        if (is_shown(outcome->registers[i], used.registers[i]))
            string_add(page, " r%d=%d", i, outcome->registers[i]);
    page_memory(page, program, outcome->memory);
}

static inline void page_move(struct string *page, const struct search *search,
                             const struct node *node)
{
    const struct state *before = &search->nodes[node->parent].state;
    const struct machine *after = &node->state.machine;
    string_add(page, "\n    %d     ", node->core);
    if (node->slot == NONE) {
        const struct instruction instruction =
            search->program->code[node->core][before->executed[node->core]];
        page_instruction(page, instruction);
        if (instruction.operation == LOAD)
            string_add(page, " gets %d", after->registers[instruction.target]);
    } else {
        page_store(page, before->machine.buffers[node->core].stores[node->slot]);
        string_add(page, " drains");
    }
    page_tab(page, 23);
    page_memory(page, search->program, after->memory);
    const struct buffer *buffer = &after->buffers[node->core];
    for (int slot = 0; slot < buffer->count && slot < MOST_STORES; slot++) {
        page_tab(page, 42);
        page_store(page, buffer->stores[slot]);
    }
}

/* The moves that lead from the start to a node, each with what it left behind. */
static inline void page_run(struct string *page, const struct search *search, int last)
{
    const struct node *node = &search->nodes[last];
    if (node->parent == NONE) {
        string_add(page, "    core  move          memory            that core's buffer");
        return;
    }
    page_run(page, search, node->parent);
    page_move(page, search, node);
}

#endif
