/* A rank's connection to the referee. */
#ifndef LABKIT_MPI_LINK_H
#define LABKIT_MPI_LINK_H

#include "checkers/mpi/protocol.h"
#include "lib/text.h"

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

/* Each of these reports a fault, and never returns. The last two end with the line of `site` or of
 * the current call, and then the advice, which may be NULL. */
_Noreturn void link_fail(const char *text);
_Noreturn void fault_at(uintptr_t site, const char *advice, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define FAULT(advice, ...) fault_at(self.call.site, advice, __VA_ARGS__)

/* "file.c:12", for the caller to free. */
char *link_place(uintptr_t site);

#endif
