/* What a rank and the referee say to each other over two pipes. A rank sends packets. Some need a
 * reply, and the rank sleeps until it comes. Only one rank is awake at a time. Ranks are numbered
 * as in MPI_COMM_WORLD. */
#ifndef LABKIT_MPI_PROTOCOL_H
#define LABKIT_MPI_PROTOCOL_H

#include "lib/text.h"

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
    MAX_WORLD = 80,
    NAME_SIZE = 32,
    PATTERN_SIZE = 64,
    ANY = -1
};

enum {
    WORLD_CONTEXT,
    SELF_CONTEXT
};

/* What a new rank is given after its standard input, output and error: its ends of the pipes. */
enum {
    FILE_OF_REPLIES = 3,
    FILE_OF_PACKETS,
    RANK_FILES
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

enum send_mode {
    SEND_STANDARD, /* The referee takes it for a synchronous one. */
    SEND_SYNCHRONOUS,
    SEND_READY,
    SEND_BUFFERED /* Nothing waits for it. `units` is the room that it takes in the buffer. */
};

/* What a line does with a value that was never set. */
enum unset_use {
    UNSET_USED, /* It loads one, or gives one to a reduction. */
    UNSET_SENT  /* It sends nothing else. */
};

/* How far a rank has got. */
enum stage {
    STAGE_NEW,
    STAGE_STARTED, /* It has called MPI_Init. */
    STAGE_COMMUNICATED
};
#define STARTING_ADVICE                                                                            \
    phrase_format(                                                                                 \
        "If the program needs arguments, give them %s. For another number of ranks, use %s.\n",    \
        program_spelling(SETTING_ARGUMENTS), program_spelling(SETTING_RANKS))

enum packet_kind {
    PACKET_SEND,       /* The body is the packed message. */
    PACKET_RECEIVE,    /* Only posts the receive. */
    PACKET_COLLECTIVE, /* Likewise. The body has `lanes` parts for each member, then bytes. */
    PACKET_CANCEL,
    PACKET_DETACH,     /* Nothing will wait for this send. */
    PACKET_ADD_WORLD,  /* tag is its size. */
    PACKET_SEEDED,     /* The test has called check_seed. */
    PACKET_FAIL_CALLS, /* It has called ranks_fail_calls. */
    PACKET_UNSET,      /* tag is the use. A load is a call without a name. */
    PACKET_TRYING,     /* The body of this and the next three is text. */
    PACKET_FAILURE,    /* A call has been made to fail. */
    PACKET_ABORT,      /* The same as a fault, unless it follows a failure. */
    PACKET_FAULT,      /* tag is its kind. */

    /* The rest get a reply. */
    PACKET_HELLO,    /* From a starter, tag is the size of its world, and the reply is files. From a
                      * rank, tag is its process, and the reply is PACKET_DONE's. */
    PACKET_WAIT_ALL, /* The body lists requests. The reply has a delivery and its bytes for each. */
    PACKET_WAIT_ANY, /* The same, but for one of them. */
    PACKET_PROBE, /* The reply is a delivery. If `request` is not 0, the message gets that claim. */
    PACKET_FLUSH, /* The reply comes when the rank's buffered sends have all been received. */
    PACKET_WORK,  /* The reply comes when the modelled clock has moved on by `units`. */

    /* These are barriers for all ranks. */
    PACKET_BEGIN, /* tag says whether choices go by rounds. */
    PACKET_END,   /* If tag is not 0, the reply is the traffic: see traffic.h. */
    PACKET_FINALIZE,
    PACKET_DONE /* tag is its stage. The reply, if there is another run, is a struct start. */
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
    int lanes;
    bool is_setup;   /* It only prepares a persistent collective, so it does not count as one. */
    bool is_exposed; /* The call returns while the transfer is under way. */
    enum send_mode mode;
    int claim; /* A receive takes only a message with the same one. It is 0 unless probed. */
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
    long buffered;       /* The room that its buffered sends still take. */
    size_t length;
};

#define ALL_SITES UINTPTR_MAX

struct start {
    int rank;
    int size;
    uint64_t order;
    long failing_call;       /* Which of its calls that can fail is to, from 1; or 0. */
    bool can_communicate;    /* It is a whole program, and has a call that sends or receives. */
    uintptr_t replaced_site; /* Where it is to replace unset values as it uses them; or 0. */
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

/* A message passes through several buffers, and each fresh page costs a fault. So this has malloc
 * keep what is freed, and not fill it: the heap of the checked code does its own filling. */
void reuse_memory(void);

/* Each returns false if the other end has gone. A read may read ahead, so finish with all that one
 * stream has sent before turning to another. */
bool stream_write(int stream, const void *head, size_t head_length, const void *body,
                  size_t length);
bool stream_read(int stream, void *bytes, size_t length);

/* The referee gives these to a starter, which forks a rank for them. */
bool socket_send_files(int socket, const int files[RANK_FILES]);
bool socket_receive_files(int socket, int files[RANK_FILES]);

/* The address of the socket with that name, which is in no folder. */
struct sockaddr_un socket_address(const char *name);

#endif
