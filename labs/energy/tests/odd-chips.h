/* More invented cores and chips, with awkward figures. */
#ifndef ODD_CHIPS_H
#define ODD_CHIPS_H

#include "chips.h"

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

static const struct chip SINGLE = {"SINGLE", 1, {&BIG}};
static const struct chip PAIR = {"PAIR", 2, {&BIG, &LITTLE}};
static const struct chip TWINS = {"TWINS", 2, {&TIGHT, &TIGHT}};
static const struct chip ODD = {"ODD", 3, {&LITTLE, &LEAKY, &BUMPY}};

#endif
