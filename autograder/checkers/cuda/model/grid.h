/* Runs the blocks of a launch. */
#ifndef LABKIT_CUDA_GRID_H
#define LABKIT_CUDA_GRID_H

#include "gpu.h"

/* The file that holds the checker's main, or its checker_run, defines these. */
void entry_launch_ended(void);
extern const uint64_t entry_most_steps_in_block;

/* NULL, or why the launch was abandoned. Its shape is valid. */
const char *grid_run(const struct labkit_launch *launch, code_t code);

/* For a lane, on finding that a GPU would not have started this launch. why is a string literal. */
_Noreturn void grid_abandon(const char *why);

/* Ends the program if the block has run for too long. */
void grid_check_progress(const struct lane *lane);

/* The coordinates of the thing with that number, when x counts fastest. */
struct triple grid_index(uint64_t number, const unsigned *shape);
struct triple grid_thread_index(unsigned number);
struct triple grid_block_index(uint32_t serial);

#endif
