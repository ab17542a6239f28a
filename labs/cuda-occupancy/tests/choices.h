/* Sets best_block_size against one example. */
#ifndef CHOICES_H
#define CHOICES_H

#include "check.h"
#include "expected.h"

static inline void expect_choice(const struct choice *choice)
{
    check_trying(
        "choosing for the %s: %d registers, and shared bytes of %d a block plus %d a thread",
        choice->gpu->name, choice->registers, choice->fixed_bytes, choice->thread_bytes);
    const int got =
        best_block_size(choice->gpu, choice->registers, choice->fixed_bytes, choice->thread_bytes);
    if (got == choice->best_size)
        return;
    CHECK(choice->best_size != 0, "No size fits, so expected 0, but got %d.", got);
    CHECK(got > 0 && got <= MOST_BLOCK_THREADS && got % WARP_THREADS == 0,
          "Expected %d, but got %d.\nThe sizes to try are the multiples of %d, from %d to %d.",
          choice->best_size, got, WARP_THREADS, WARP_THREADS, MOST_BLOCK_THREADS);

    const struct block block = {got, choice->registers,
                                choice->fixed_bytes + got * choice->thread_bytes};
    const int warps = occupancy_of(choice->gpu, block).warps;
    CHECK(0,
          "Expected %d, which puts %d warps on an SM, but got %d, for which your calculator\n"
          "gives %d. %s",
          choice->best_size, choice->warps, got, warps,
          warps == choice->warps
              ? "Try every multiple of 32, and of sizes that tie take the largest."
          : warps > choice->warps ? "No size fits so many: fix task 2 first."
                                  : "Is every size tried, each with its own shared memory?");
}

#endif
