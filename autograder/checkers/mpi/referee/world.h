/* What the referee knows of the ranks. It lets one run at a time, so each run is the same. */
#ifndef LABKIT_MPI_WORLD_H
#define LABKIT_MPI_WORLD_H

#include "checkers/mpi/protocol.h"
#include "generator.h"
#include "lib/finding.h"

#include <limits.h>
#include <sys/types.h>

/* Later than any time. */
#define NEVER LONG_MAX

/* How many orders of arrival are tried, where there is a choice. */
enum {
    ORDERS = 6
};

/* A send or a receive, from its posting until its rank has waited for it. */
struct transfer {
    int owner;
    struct note note;
    char *bytes; /* The message. They pass to the receive when the two are matched. */
    bool ended;
    bool detached;
    struct delivery delivery;
    long action;    /* For rounds.c. */
    long posted_at; /* These two are by the modelled clock. */
    long ended_at;
    struct transfer *next;
};

struct rank {
    int socket;
    pid_t process;
    struct text trying;

    /* Its last note that needs an answer, and that answer once there is one. */
    struct note note;
    char *body;
    bool answered;
    struct answer answer;
    struct text answer_body;

    struct transfer **requests;
    int request_room;
    struct transfer *inbox;    /* The unmatched sends to it, oldest first. */
    struct transfer *receives; /* Its own unmatched receives. */

    long asked_at;     /* The turn in which it asked. */
    long polled_epoch; /* The epoch of its last no. */
    long noes;         /* In that epoch. */
    long asked_time;   /* The modelled clock when it asked. */
};

struct world {
    const char *program;
    bool is_program; /* It is a whole one, not a test. */
    int launched;
    int added_size; /* Of the world that a test asked for, or 0. */
    bool seeded;    /* A rank has called check_seed. */
    struct rank ranks[MAX_RANKS];

    /* The present run. */
    int size;
    uint64_t order;
    struct generator chance;
    bool had_choice; /* Another order could go differently. */
    long turn;
    long epoch;      /* Advances whenever anything but a poll happens. */
    long idle_polls; /* In this epoch. */
    long time;       /* The modelled clock. */
    bool by_rounds;  /* Choices go by rounds, and not by that clock. */
    int running;

    /* Set by the first fault, which ends the run. */
    struct finding finding;
    int culprit;
    bool lost_a_rank; /* It went without a word, which the machine too can cause. */
};

extern struct world world;

#define EACH_RANK(each)                                                                            \
    for (struct rank * (each) = world.ranks; (each) < world.ranks + world.size; (each)++)

static inline bool world_has_failed(void)
{
    return world.finding.kind != FINDING_NONE;
}

static inline int number_of(const struct rank *rank)
{
    return (int)(rank - world.ranks);
}

/* Runs the first `size` ranks until all are done or there is a fault. Order 1 always takes the
 * lowest candidate, order 2 the highest, and each other one draws them from its own seed. */
void world_run(int size, uint64_t order, const int *files);

/* Which of `count` candidates this order takes. */
int world_choose(int count);

/* Lets the rank go on, with what is in its answer_body. */
void world_answer(struct rank *rank);

/* Reads the rank's next note and its body. False if it has gone. */
bool world_read(const struct rank *rank, struct note *note, char **body);

#endif
