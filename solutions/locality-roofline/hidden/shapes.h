/* Shapes that no student can know beforehand. */
#ifndef SHAPES_H
#define SHAPES_H

#include "tests/trial.h"

static inline void try_seeded_shapes(const struct kernel *kernel, struct layout layout)
{
    struct generator numbers = {check_seed()};
    const bool has_rows = kernel->input_count == 1;
    try_awkward_shapes(kernel, layout);
    for (int round = 0; round < 3; round++) {
        const size_t narrow = 3 + generator_below(&numbers, 10);
        const size_t medium = 20 + generator_below(&numbers, 130);
        const size_t wide = 600 + generator_below(&numbers, 2000);
        try_shape(kernel, has_rows ? narrow : 1, wide, layout);
        if (has_rows) {
            try_shape(kernel, wide, narrow, layout);
            try_shape(kernel, medium, 170 - medium, layout);
        }
    }
}

#endif
