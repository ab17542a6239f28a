/* Runs store buffering and message passing on two real cores, and counts their outcomes.
 *
 * x and y are atomic, so there is no data race, and C defines every outcome that is counted. Round
 * n stores n in place of 1, and a load of anything older counts as 0, so nothing needs resetting.
 */
#ifndef HARDWARE_H
#define HARDWARE_H

#include "generator.h"
#include "pair.h"
#include "timing.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    ROUNDS = 500000,
    APART = 128, /* Bytes. Some processors fetch cache lines in pairs. */
    LONGEST_DELAY = 256,
    SPINS_BETWEEN_CLOCKS = 4096,
    TRIAL_SECONDS = 1
};

enum shape {
    BUFFERING,
    PASSING
};

/* What stands between the two accesses of each core. */
enum barrier {
    NO_FENCE,
    RELEASE_ACQUIRE,
    FULL_FENCE,
    BARRIERS
};

struct cell {
    alignas(APART) atomic_int value;
};

struct trial {
    struct cell x;
    struct cell y;
    struct cell arrived[2];
    enum shape shape;
    enum barrier barrier;
    double deadline;
    int finished[2];
    bool registers[2][ROUNDS + 1];
};

/* A signal fence is no instruction. It stops the compiler from swapping the two accesses, so that
 * any reordering that is seen is the processor's. */
static inline void separate(enum barrier barrier)
{
    if (barrier == FULL_FENCE)
        atomic_thread_fence(memory_order_seq_cst);
    else if (barrier == RELEASE_ACQUIRE)
        atomic_thread_fence(memory_order_acq_rel);
    else
        atomic_signal_fence(memory_order_seq_cst);
}

static inline void store_round(struct cell *cell, int round)
{
    atomic_store_explicit(&cell->value, round, memory_order_relaxed);
}

static inline bool holds_round(struct cell *cell, int round)
{
    return atomic_load_explicit(&cell->value, memory_order_relaxed) == round;
}

static inline void play_round(struct trial *trial, int core, int round)
{
    const enum barrier barrier = trial->barrier;
    if (trial->shape == BUFFERING) {
        store_round(core == 0 ? &trial->x : &trial->y, round);
        separate(barrier);
        trial->registers[core][round] = holds_round(core == 0 ? &trial->y : &trial->x, round);
    } else if (core == 0) {
        store_round(&trial->x, round);
        separate(barrier);
        store_round(&trial->y, round);
    } else {
        const bool flag = holds_round(&trial->y, round);
        separate(barrier);
        trial->registers[1][round] = holds_round(&trial->x, round);
        trial->registers[0][round] = flag;
    }
}

/* Waits until the other core has finished the round before. Gives up at the deadline, since on a
 * busy machine the two may seldom run together. */
static inline bool meet(struct trial *trial, int core, int round)
{
    atomic_store_explicit(&trial->arrived[core].value, round, memory_order_release);
    for (long spins = 1;
         atomic_load_explicit(&trial->arrived[1 - core].value, memory_order_acquire) < round;
         spins++)
        if (spins % SPINS_BETWEEN_CLOCKS == 0 && timing_now() > trial->deadline)
            return false;
    return true;
}

/* A short delay of its own lets either core be the first. */
static inline void play_rounds(struct trial *trial, int core)
{
    struct generator numbers = {(uint64_t)core};
    int round = 1;
    for (; round <= ROUNDS && meet(trial, core, round); round++) {
        delay(generator_below(&numbers, LONGEST_DELAY));
        play_round(trial, core, round);
    }
    trial->finished[core] = round - 1;
}

static inline void *play_core_0(void *trial)
{
    play_rounds(trial, 0);
    return NULL;
}

static inline void *play_core_1(void *trial)
{
    play_rounds(trial, 1);
    return NULL;
}

/* Adds each round to counts[r0][r1], and returns how many there were. */
static inline int count_outcomes(enum shape shape, enum barrier barrier, long counts[2][2])
{
    struct trial *trial = aligned_alloc(APART, sizeof *trial);
    if (!trial)
        err(1, "cannot hold the results of %d rounds", ROUNDS);
    atomic_init(&trial->x.value, 0);
    atomic_init(&trial->y.value, 0);
    for (int core = 0; core < 2; core++)
        atomic_init(&trial->arrived[core].value, 0);
    trial->shape = shape;
    trial->barrier = barrier;
    trial->deadline = timing_now() + TRIAL_SECONDS;
    run_pair(play_core_0, play_core_1, trial);

    const int rounds =
        trial->finished[0] < trial->finished[1] ? trial->finished[0] : trial->finished[1];
    for (int round = 1; round <= rounds; round++)
        counts[trial->registers[0][round]][trial->registers[1][round]]++;
    free(trial);
    return rounds;
}

#endif
