/* How the tests call vector_add, and what they expect. */
#ifndef ADDING_H
#define ADDING_H

#include "add.h"
#include "trial.h"

static float draw_addend(struct generator *numbers)
{
    return (float)generator_below(numbers, 16000) / 8 - 1000;
}

static void call_add(void *argument)
{
    const struct trial *trial = argument;
    vector_add(trial->output, trial->inputs[0], trial->inputs[1], trial->count);
}

static void check_add(const struct trial *trial)
{
    for (size_t i = 0; i < trial->count; i++) {
        const float a = trial->inputs[0][i], b = trial->inputs[1][i];
        if (trial->output[i] != a + b) {
            check_written("sum", trial, i);
            CHECK(false, "sum[%zu] should be %.9g + %.9g = %.9g, but is %.9g.", i, a, b, a + b,
                  trial->output[i]);
        }
    }
}

static const struct kernel adding = {
    "vector_add", {"a", "b", "sum"}, draw_addend, call_add, check_add};

#endif
