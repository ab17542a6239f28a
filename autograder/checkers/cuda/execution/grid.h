/* Runs the blocks of a launch. */
#ifndef LABKIT_CUDA_GRID_H
#define LABKIT_CUDA_GRID_H

#include "checkers/cuda/state/gpu.h"

/* NULL, or why the launch was abandoned. Its shape is valid. */
const char *grid_run(const struct labkit_launch *launch, code_t code);

#endif
