/* What a rank and the referee say to each other over a socket. A rank sends notes. Some need an
 * answer, and the rank sleeps until it comes. Only one rank is awake at a time. Ranks are numbered
 * as in MPI_COMM_WORLD. */
#ifndef LABKIT_MPI_PROTOCOL_H
#define LABKIT_MPI_PROTOCOL_H

#include "lib/limits.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/un.h>

#define SOCKET_VARIABLE "LABKIT_REFEREE"

/* The rank answers this with a NOTE_FAULT that says where it is. */
#define WHERE_SIGNAL SIGUSR2

enum {
    NAME_SIZE = 32,
    PATTERN_SIZE = 64,
    ANY = -1
};

/* What a buffer holds: `elements` basic values, whose kinds repeat the letters of the pattern. An
 * empty pattern matches any other. */
struct signature {
    int64_t bytes;
    int64_t elements;
    int count;
    char pattern[PATTERN_SIZE];
    char type[NAME_SIZE];
};

struct call {
    char name[NAME_SIZE];
    uintptr_t site;
};

enum note_kind {
    NOTE_SEND,    /* The body is the packed message. */
    NOTE_RECEIVE, /* Only posts the receive. */
    NOTE_CANCEL,
    NOTE_DETACH,    /* Nothing will wait for this send. */
    NOTE_ADD_WORLD, /* tag is its size. */
    NOTE_SEEDED,    /* The test has called check_seed. */
    NOTE_TRYING,    /* The body of this and the next is text. */
    NOTE_FAULT,     /* tag is its kind. */

    /* The rest are answered. */
    NOTE_HELLO,    /* peer is the rank, and tag the size of its world. Answered as NOTE_DONE is. */
    NOTE_WAIT_ALL, /* The body lists requests. The answer has a delivery and its bytes for each. */
    NOTE_WAIT_ANY, /* The same, but for one of them. */
    NOTE_PROBE,    /* The answer is a delivery. */
    NOTE_COLLECTIVE, /* The body has a part for each member, then bytes. The answer is bytes. */
    NOTE_WORK,       /* Answered when the modelled clock has moved on by `units`. */

    /* At these, all ranks meet. */
    NOTE_BEGIN, /* tag says whether choices go by rounds. */
    NOTE_END,   /* The answer is a struct ranks_traffic. */
    NOTE_FINALIZE,
    NOTE_DONE /* The answer, if there is to be another run, is a struct start. */
};

struct note {
    enum note_kind kind;
    struct call call;
    int context; /* Tells a rank's communicators apart. */
    uintptr_t context_site;
    int peer; /* For a collective, the root or ANY. */
    int tag;
    int request;
    struct signature signature;
    char operation[NAME_SIZE];
    int members;
    long units;

    /* A poll may be answered with no. */
    bool is_poll;
    bool repeats; /* The rank is in a loop that only a yes can end. */
    long polls;   /* Since its last note. */
    size_t length;
};

struct answer {
    bool no;
    long more_noes; /* How many polls the rank may answer for itself. */
    size_t length;
};

struct start {
    int size;
    uint64_t order;
};

struct delivery {
    int request;
    int source;
    int tag;
    int64_t bytes;
    bool cancelled;
};

/* What a rank gives to one member of a collective, and expects from it. */
struct part {
    int member;
    bool gives;
    bool takes;
    struct signature given;
    struct signature taken;
    size_t offset; /* Of the bytes given. */
};

/* Each returns false if the other end has gone. */
bool wire_write(int socket, const void *bytes, size_t length);
bool wire_read(int socket, void *bytes, size_t length);

/* Standard input, output and error. */
bool wire_give_files(int socket, const int files[3]);
bool wire_take_files(int socket, int files[3]);

/* The address of the socket with that name, which is in no folder. */
struct sockaddr_un wire_address(const char *name);

#endif
