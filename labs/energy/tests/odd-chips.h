/* More invented cores and chips, with awkward figures. */
#ifndef ODD_CHIPS_H
#define ODD_CHIPS_H

#include "chips.h"
#include "generator.h"

static const struct core FIXED = {"FIXED", 1.3, 0.7, 0.11, 1.5, 1, {{1.7, 0.9}}};
static const struct core TIGHT = {"TIGHT", 0.9, 0, 0, 3, 3, {{0.7, 0.6}, {1.3, 0.8}, {2.3, 1.1}}};

/* Its voltage does not always rise with its frequency, so its efficiency has two peaks. */
static const struct core BUMPY = {
    .name = "BUMPY",
    .k = 1.1,
    .static_watts = 0.9,
    .idle_watts = 0.2,
    .per_cycle = 1.25,
    .level_count = 8,
    .levels =
        {{0.3, 0.6}, {0.6, 0.6}, {0.9, 0.6}, {1, 0.9}, {1.1, 1}, {1.9, 0.7}, {2.3, 1}, {2.9, 1.3}},
};

/* Its third level is not one of its levels, however good it looks. */
static const struct core CAPPED = {
    "CAPPED", 0.7, 1.5, 0.1, 0.6, 2, {{0.8, 0.9}, {1.4, 0.8}, {9, 0.1}}};

/* It draws more while idle than while busy, and its voltage falls as its frequency rises. */
static const struct core RESTLESS = {
    .name = "RESTLESS",
    .k = 0.4,
    .static_watts = 0.1,
    .idle_watts = 3,
    .per_cycle = 1.5,
    .level_count = 8,
    .levels = {{0.5, 1.2},
               {0.7, 1.1},
               {0.9, 1},
               {1.1, 0.9},
               {1.3, 0.8},
               {1.5, 0.7},
               {1.7, 0.6},
               {1.9, 0.5}},
};

static const struct chip SINGLE = {"SINGLE", 1, {&BIG}};
static const struct chip PAIR = {"PAIR", 2, {&BIG, &LITTLE, &TIGHT}}; /* TIGHT is not on it. */
static const struct chip TWINS = {"TWINS", 2, {&TIGHT, &TIGHT}};
static const struct chip ODD = {"ODD", 3, {&LITTLE, &LEAKY, &BUMPY}};
static const struct chip QUARTET = {"QUARTET", 4, {&BIG, &LEAKY, &CAPPED, &LITTLE}};

/* One of the lab's cores, with its name but with seeded voltages, leaks and speed. */
static inline struct core varied_core(struct generator *numbers)
{
    static const struct core *const cores[] = {&BIG,   &LITTLE, &LEAKY,  &FIXED,
                                               &TIGHT, &BUMPY,  &CAPPED, &RESTLESS};
    struct core core = *cores[generator_below(numbers, sizeof cores / sizeof cores[0])];
    core.static_watts = generator_between(numbers, 0, 400) / 97.0;
    core.idle_watts = generator_between(numbers, 0, 150) / 97.0;
    core.per_cycle = generator_between(numbers, 50, 300) / 97.0;
    for (int level = 0; level < core.level_count; level++)
        core.levels[level].volts *= generator_between(numbers, 70, 130) / 97.0;
    return core;
}

/* Work and deadline times one of these make the energy as many times larger, and change no choice.
 */
static const double SCALES[] = {1, 0x1p-20, 0x1p36};

#endif
