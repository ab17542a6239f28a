/* Says what else was going on when a fault was raised. */
#ifndef LABKIT_CUDA_CONTEXT_H
#define LABKIT_CUDA_CONTEXT_H

#include "checkers/core/fault.h"

/* The fault as a finding, with its launch and any undefined value that was read before it. In a
 * twin process (see undefined.h) this exits instead. */
struct finding context_explain(const struct fault *fault, bool is_program);

#endif
