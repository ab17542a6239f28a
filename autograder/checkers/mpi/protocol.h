/* What a rank and the referee say to each other over a socket. A rank sends packets. Some need a
 * reply, and the rank sleeps until it comes. Only one rank is awake at a time. Ranks are numbered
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

/* The rank replies to this with a PACKET_FAULT that says where it is. */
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

enum packet_kind {
    PACKET_SEND,    /* The body is the packed message. */
    PACKET_RECEIVE, /* Only posts the receive. */
    PACKET_CANCEL,
    PACKET_DETACH,    /* Nothing will wait for this send. */
    PACKET_ADD_WORLD, /* tag is its size. */
    PACKET_SEEDED,    /* The test has called check_seed. */
    PACKET_TRYING,    /* The body of this and the next is text. */
    PACKET_FAULT,     /* tag is its kind. */

    /* The rest get a reply. */
    PACKET_HELLO, /* peer is the rank, and tag the size of its world. The reply is PACKET_DONE's. */
    PACKET_WAIT_ALL, /* The body lists requests. The reply has a delivery and its bytes for each. */
    PACKET_WAIT_ANY, /* The same, but for one of them. */
    PACKET_PROBE,    /* The reply is a delivery. */
    PACKET_COLLECTIVE, /* The body has a part for each member, then bytes. The reply is bytes. */
    PACKET_WORK,       /* The reply comes when the modelled clock has moved on by `units`. */

    /* These are barriers for all ranks. */
    PACKET_BEGIN, /* tag says whether choices go by rounds. */
    PACKET_END,   /* The reply is a struct ranks_traffic. */
    PACKET_FINALIZE,
    PACKET_DONE /* The reply, if there is to be another run, is a struct start. */
};

struct packet {
    enum packet_kind kind;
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

    /* A poll may fail. */
    bool is_poll;
    bool repeats; /* The rank is in a loop that only a successful poll can end. */
    long polls;   /* Since its last packet. */
    size_t length;
};

struct reply {
    bool poll_failed;
    long local_failures; /* How many more polls the rank may fail without asking. */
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

/* What a rank sends to one member of a collective, and expects from it. Either may be empty. */
struct part {
    int member;
    struct signature sent;
    struct signature received;
    size_t offset; /* Of the bytes sent. */
};

/* Each returns false if the other end has gone. */
bool socket_write(int socket, const void *bytes, size_t length);
bool socket_read(int socket, void *bytes, size_t length);

/* Standard input, output and error. */
bool socket_send_files(int socket, const int files[3]);
bool socket_receive_files(int socket, int files[3]);

/* The address of the socket with that name, which is in no folder. */
struct sockaddr_un socket_address(const char *name);

#endif
