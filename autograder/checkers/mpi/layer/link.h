/* A rank's connection to the referee. */
#ifndef LABKIT_MPI_LINK_H
#define LABKIT_MPI_LINK_H

#include "checkers/core/fault.h"
#include "checkers/mpi/protocol.h"

struct self {
    int rank;
    struct start run;
    struct call call;  /* The MPI call that is being made, or was made last. */
    const char *frame; /* Where the stack of its caller ends. */
    long runs;         /* How many have started. */
    long notes;        /* How many have been sent. */
};
extern struct self self;

/* Starts the real MPI and reaches the referee. Returns when this rank's first run starts. */
void link_open(void);

/* Says that this run is over, and returns if there is another. */
void link_next_run(void);

void link_tell(struct note note, const void *body, size_t length);

/* The body of the answer lasts until the next question. */
struct answer link_ask(struct note note, const void *body, size_t length, const char **answered);

/* Raises a fault that ends with this rank's line at `site`, and then the advice, which may be NULL.
 * FAULT is for a misuse of the current call. */
_Noreturn void link_fault(enum finding_kind kind, uintptr_t site, const char *advice,
                          const char *sentence);
#define FAULT_AT(kind, site, advice, ...) link_fault(kind, site, advice, phrase_format(__VA_ARGS__))
#define FAULT(advice, ...) FAULT_AT(FINDING_MISUSE, self.call.site, advice, __VA_ARGS__)

#endif
