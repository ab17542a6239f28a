/* The cores and chips of this lab. All are INVENTED: their figures are chosen to show an effect,
 * and describe no product. The tests invent others too. */
#ifndef CHIPS_H
#define CHIPS_H

enum {
    MOST_LEVELS = 8,
    MOST_CORES = 4
};

/* A frequency, and the voltage that the core needs to run at it. */
struct level {
    double gigahertz;
    double volts;
};

struct core {
    const char *name;
    double k;            /* In nanofarads, so that volts and gigahertz give watts. */
    double static_watts; /* Leaks away while the core is busy, the same at every level. */
    double idle_watts;   /* All that the core draws while it has nothing to do. */
    double per_cycle;    /* Instructions finished in one cycle. */
    int level_count;     /* 1 or more. */
    struct level levels[MOST_LEVELS]; /* Slowest first. Assume nothing of the voltages. */
};

struct chip {
    const char *name;
    int core_count; /* 1 or more. */
    const struct core *cores[MOST_CORES];
};

static const struct core BIG = {
    .name = "BIG",
    .k = 2,
    .static_watts = 2,
    .idle_watts = 0.4,
    .per_cycle = 2,
    .level_count = 6,
    .levels = {{0.5, 0.6}, {1, 0.7}, {1.5, 0.8}, {2, 0.95}, {2.5, 1.1}, {3, 1.25}},
};

static const struct core LITTLE = {
    .name = "LITTLE",
    .k = 0.5,
    .static_watts = 0.2,
    .idle_watts = 0.05,
    .per_cycle = 1,
    .level_count = 5,
    .levels = {{0.4, 0.6}, {0.8, 0.7}, {1.2, 0.8}, {1.6, 1}, {2, 1.2}},
};

/* It leaks a lot while busy, but sleeps deeply. */
static const struct core LEAKY = {
    .name = "LEAKY",
    .k = 1,
    .static_watts = 6,
    .idle_watts = 0.3,
    .per_cycle = 2,
    .level_count = 6,
    .levels = {{0.5, 0.75}, {1, 0.8}, {1.5, 0.85}, {2, 0.9}, {2.5, 0.95}, {3, 1}},
};

/* LEAKY, but it leaks just as much while idle. */
static const struct core SLEEPLESS = {
    .name = "SLEEPLESS",
    .k = 1,
    .static_watts = 6,
    .idle_watts = 6,
    .per_cycle = 2,
    .level_count = 6,
    .levels = {{0.5, 0.75}, {1, 0.8}, {1.5, 0.85}, {2, 0.9}, {2.5, 0.95}, {3, 1}},
};

static const struct chip MIXED = {"MIXED", 4, {&BIG, &BIG, &LITTLE, &LITTLE}};
static const struct chip ALL_BIG = {"ALL_BIG", 4, {&BIG, &BIG, &BIG, &BIG}};
static const struct chip ALL_LITTLE = {"ALL_LITTLE", 4, {&LITTLE, &LITTLE, &LITTLE, &LITTLE}};

#endif
