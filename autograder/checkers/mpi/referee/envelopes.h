/* What a picture says of a send, a receive or a collective, kept small for a long log. */
#ifndef LABKIT_MPI_ENVELOPES_H
#define LABKIT_MPI_ENVELOPES_H

#include "world.h"

/* What stays the same each time that a line is reached. */
struct origin {
    struct call call;
    enum packet_kind kind;
    bool returns_early; /* The rank goes on while the transfer is under way. */
    uintptr_t context_site;
    char type[NAME_SIZE];
    char operation[NAME_SIZE];
    const char *communicator; /* In words. */
};

/* A collective has the size of its largest part. */
struct envelope {
    int call;
    int peer;
    union {
        int tag;
        int members;
    };
    int count;
    int64_t bytes;
};

/* Each origin has one number. */
int envelopes_call(const struct packet *packet);
const struct origin *envelopes_origin(int call);

/* Only a collective needs its packet's body. */
struct envelope envelope_of(const struct packet *packet, const char *body);

/* As in "4 of MPI_INT (16 bytes) to rank 1, with tag 0, on MPI_COMM_WORLD". It lasts until the next
 * call. */
const char *envelope_words(const struct envelope *envelope);

#endif
