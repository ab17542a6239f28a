/* What each rank did is logged as it happens, and simulated in rounds afterwards, since the order
 * in which the referee happened to match the messages must not count. ranks.h has the rules. */
#ifndef LABKIT_MPI_ROUNDS_H
#define LABKIT_MPI_ROUNDS_H

#include "envelopes.h"

enum {
    NONE = -1
};

/* A send, a receive, or a collective. */
struct action {
    int owner;
    bool sends;
    bool is_buffered;
    bool is_open; /* Its transfer still refers to it. */
    bool is_needed;
    long partner;
    long leader; /* The action that stands for all the members of a collective; or this one. */
    int members; /* That a leader stands for. */

    /* Each simulation sets these afresh. */
    bool posted;
    bool done;
    int absent;  /* The members that a collective still waits for, */
    int undrawn; /* and those whose arrival a picture has yet to show. */
    long round;

    struct envelope envelope; /* Only for a picture. */
};

/* A rank starts an action, or waits for its end. */
struct step {
    long action;
    bool waits;
    int call; /* For a picture, the call that waits, as in envelopes.h. */
};

struct script {
    struct step *steps;
    size_t count;
    size_t next;
    size_t settled; /* No send before this step is still to go. */
    size_t flushed; /* The rank has waited for every buffered send before this step. */
};

struct rounds {
    bool is_logging;
    struct action *actions;
    long action_count;
    size_t step_count;
    struct script scripts[MAX_WORLD];

    long round;           /* The last that had a message. */
    long sent[MAX_WORLD]; /* Each rank's send in the round that was simulated last, or NONE. */
};
extern struct rounds rounds;

/* Empties the log. When is_logging is cleared, what it holds stays until the next start. */
void rounds_start(void);

void rounds_post(struct transfer *transfer);
void rounds_pair(const struct transfer *send, const struct transfer *receive);
void rounds_join(struct transfer *const *all, int members);
void rounds_wait(const struct transfer *transfer);
void rounds_flush(const struct rank *rank);
void rounds_release(const struct transfer *transfer);

/* A simulation starts with the first. The second moves each script's `next` as far as it can, and
 * then sends one round of messages. It returns false if there were none. */
void rounds_rewind(void);
bool rounds_next(void);

/* Simulates the log so far. rounds_arrival then gives the round in which a transfer ends or, if it
 * is unmatched, the first in which it could. */
void rounds_simulate(void);
long rounds_arrival(const struct transfer *transfer);

/* Forgets what the simulation has finished with. It can then go on, but not be rewound. */
void rounds_trim(void);

#endif
