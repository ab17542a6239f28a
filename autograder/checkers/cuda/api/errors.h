/* The runtime's error codes, and the calls that a test makes fail. */
#ifndef LABKIT_CUDA_ERRORS_H
#define LABKIT_CUDA_ERRORS_H

#include "checkers/cuda/state/gpu.h"

/* These describe the first launch that failed, and the first whose failure the program never asked
 * for. Each is empty if there is none. */
extern struct text failed_launch;
extern struct text unnoticed_launch;

/* Keeps the error for cudaGetLastError, and returns it. */
cudaError_t errors_set(cudaError_t error);

/* Whether this call is the one that is to fail. */
bool errors_inject(const char *call, code_t code);

void errors_fail_launch(const struct labkit_launch *launch, code_t code, const char *why);

/* The fault as a finding, with its launch and any undefined value that was read before it. */
struct finding errors_explain(const struct fault *fault);

#endif
