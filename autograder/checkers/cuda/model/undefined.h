/* Values that CUDA leaves undefined: shared memory that nothing has written, and a shuffle from a
 * lane that is absent. Right kernels read them and throw them away, so reading is no fault. At the
 * first, the process forks twins that get other values. It is a fault if they end the launch with
 * different results. */
#ifndef LABKIT_CUDA_UNDEFINED_H
#define LABKIT_CUDA_UNDEFINED_H

#include "gpu.h"

/* Whether this launch has read none yet. If so, the reader calls undefined_begin. `what`
 * says what was read, and ends in a colon and a newline. */
bool undefined_is_first(void);
void undefined_begin(const char *what, code_t code);

/* The same four bytes, twice. */
labkit_bits undefined_value(void);

void undefined_end_launch(void);

/* For a fault: ends this process if it is the twin, and else says what undefined value was read. */
void undefined_end_twin(void);
const char *undefined_note(void);

#endif
