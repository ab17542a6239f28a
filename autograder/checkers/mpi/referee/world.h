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

/* A send, a receive or a collective, from its posting until its rank has waited for it. */
struct transfer {
    int owner;
    struct packet packet;
    char *bytes; /* The body of its packet, and once it has ended what its rank is to get. */
    bool ended;
    bool detached;
    struct delivery delivery;
    long action; /* For rounds.c. */
    long posted_epoch;
    long informed_epoch; /* Its rank's, at that time. */
    long posted_at;      /* These two are by the modelled clock. */
    long ended_at;
    struct transfer *next;
    struct transfer *previous; /* The first of a list has the last here. */
};

struct rank {
    int packets; /* These two are the referee's ends of its pipes. */
    int replies;
    pid_t process;
    struct text trying;

    /* Its last packet that needs a reply, and that reply once there is one. */
    struct packet packet;
    char *body;
    size_t awaited_ended; /* So many of the first transfers that it waits for have ended. */
    bool has_reply;
    bool is_awake; /* It has been sent that reply, and has not asked again. */
    struct reply reply;
    struct text reply_body;

    struct transfer **requests;
    int request_room;
    struct transfer *inbox;       /* The unmatched sends to it, oldest first. */
    struct transfer *receives;    /* Its own unmatched receives. */
    struct transfer *collectives; /* Those that it has posted, and some member has not. */
    long buffered;                /* The room that its unmatched buffered sends take. */
    long informed_epoch;          /* It cannot know of what other ranks did from then on. */

    long asked_at;     /* The turn in which it asked. */
    long polled_epoch; /* The epoch of its last failed poll. */
    long failed_polls; /* In that epoch. */
    long asked_time;   /* The modelled clock when it asked. */
};

enum {
    MAX_UNSET_LINES = 16
};

/* The first rank that told of it. */
struct unset_line {
    int rank;
    struct call call;
    enum unset_use use;
};

struct world {
    const char *program;
    int launched;
    bool is_program;           /* It is a whole one, not a test. */
    bool added[MAX_WORLD + 1]; /* The sizes of the further worlds that a test asked for. */
    bool seeded;               /* A rank has called check_seed. */
    struct rank ranks[MAX_WORLD];

    /* The present run. */
    int size;
    int running;
    uint64_t order;
    struct generator random;
    long turn;
    long epoch;      /* Advances whenever anything but a poll happens. */
    long idle_polls; /* In this epoch. */
    long time;       /* The modelled clock. */
    bool by_rounds;  /* Choices go by rounds, and not by that clock. */
    bool had_choice; /* Another order could go differently. */

    /* See ranks_fail_calls. */
    bool fails_calls; /* The test has asked for that, in this world. */
    bool aborted;     /* MPI_Abort has followed the failure, which ends the run. */
    int failing_rank;
    long failing_call;   /* From 1, or 0 for none. */
    struct text failure; /* Says which call failed, once one has. */

    /* For a whole program. The function returns when the running rank has something to say, or
     * returns false when the time is up, which ends the run. */
    bool (*await_rank)(const struct rank *rank);
    bool is_out_of_time;
    bool can_communicate; /* For these two, see struct start. */
    uintptr_t replaced_site;
    struct unset_line unset_lines[MAX_UNSET_LINES]; /* Of all runs so far. */
    size_t unset_count;

    /* Set by the first fault, which ends the run. */
    struct finding finding;
    int culprit;
    bool lost_a_rank;            /* It went without a word, which the machine too can cause. */
    uintptr_t blamed[MAX_WORLD]; /* The line at which it names each rank, or 0. */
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

/* A rank that has had its reply may have moved on from its last packet. */
static inline bool world_is_waiting(const struct rank *rank)
{
    return !rank->has_reply && !rank->is_awake;
}

/* Which of `count` candidates this order takes. Order 1 always takes the lowest, order 2 the
 * highest, and each other one draws them from its own seed. */
int world_choose(int count);

/* Lets the rank go on, with what is in its reply_body. */
void world_reply(struct rank *rank);

/* The same, for ranks that go on together: they do so in order of rank. */
void world_release(struct rank *rank);

/* Something other than a poll has happened. */
void world_record_progress(void);

/* Adds a transfer that has been posted to the end of its list. */
void world_post(struct transfer *transfer);

/* Takes the transfer off that list, since it is matched or cancelled. */
void world_end(struct transfer *transfer);

/* Reads the next packet and its body. False if the other end has gone. */
bool world_read(int stream, struct packet *packet, char **body);

/* The transfers that a rank waits for, in turn. NULL after the last. */
struct transfer *world_awaited(const struct rank *rank, size_t index);

/* Whether what is sent has the types of the start of what is expected. */
bool signatures_agree(const struct signature *sent, const struct signature *received);

/* Member number `index` of a collective that has not ended. */
struct rank *collective_member(const struct transfer *collective, int index);

/* The oldest collective that the rank has under way on the same communicator, or NULL. */
struct transfer *collective_of(const struct rank *rank, const struct transfer *collective);

/* Whether they are the same call, with the same root and operation. */
bool collectives_match(const struct transfer *one, const struct transfer *other);

#endif
