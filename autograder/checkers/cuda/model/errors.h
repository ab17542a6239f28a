/* The runtime's error codes, and the calls that a test makes fail. */
#ifndef LABKIT_CUDA_ERRORS_H
#define LABKIT_CUDA_ERRORS_H

#include "gpu.h"

/* Keeps the error for cudaGetLastError, and returns it. */
cudaError_t errors_set(cudaError_t error);

/* Whether this call is the one that is to fail. */
bool errors_break(const char *call, code_t code);

void errors_fail_launch(const struct labkit_launch *launch, code_t code, const char *why);

/* Describes the first launch that failed, or the first whose failure the program never asked for.
 * Each is empty if there is none. */
const char *errors_failed_launch(void);
const char *errors_unnoticed_launch(void);

/* Drops the first of those, which has ceased to explain anything. */
void errors_forget_failed_launch(void);

#endif
