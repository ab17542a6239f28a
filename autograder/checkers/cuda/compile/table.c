/* How code is compiled for the cuda checker. Its compiler, in filter/, refuses the rest. */
#include "checkers/core/compile_table.h"

static const struct refusal refusals[] = {{"*pthread_create* *_M_start_thread* fork* omp_*",
                                           "It starts threads or processes on the host",
                                           "Make all CUDA calls from one thread."},
                                          {0}};

static const struct compile_table cuda = {
    .name = "cuda",
    .offers = "labkit_* cuda[A-Z]* threadIdx blockIdx blockDim gridDim warpSize",
    .refusals = refusals,
    .because = ", which the cuda checker does not model.",
    .wraps_tests = true,
    .refuses_tests = true};
REGISTER_COMPILE_TABLE(cuda);
