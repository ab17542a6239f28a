/* How a test program and its launcher speak to the runner. Each record is one packet on a socket:
 * a token that the runner made for this run, one letter for the kind, then text. Standard output is
 * only ever shown, so nothing that student code prints can count as a record. */
#ifndef LABKIT_CHANNEL_H
#define LABKIT_CHANNEL_H

#include "finding.h"

#include <signal.h>

#define CHANNEL_TOKEN_VARIABLE "LABKIT_TOKEN"

/* A random number. An odd one makes the run a decoy, which fails where the test would end. */
#define CHANNEL_NONCE_VARIABLE "LABKIT_NONCE"

enum {
    CHANNEL_DESCRIPTOR = 3,
    CHANNEL_TOKEN_LENGTH = 16,
    CHANNEL_MAX_TEXT = 32768
};

/* Sent by the runner to each thread of a test that hangs. The answer is a RECORD_STACK. */
enum {
    CHANNEL_STACK_SIGNAL = SIGURG
};

enum record_kind {
    RECORD_STARTED = 'B', /* The tools have started, and student code may run from here on. */
    RECORD_WAITING = 'W', /* Only tools run from here on, until the next RECORD_STARTED. */
    RECORD_PASSED = 'P',  /* The test reached its end. */
    RECORD_FINDING = 'F', /* A packed finding. This outweighs RECORD_PASSED. */
    RECORD_DOUBT = 'D',   /* That failure is known only by elimination, so it must come twice. */
    RECORD_ERRNO = 'E',   /* One byte: the errno of a thread that failed, exited or hung. */
    RECORD_TRYING = 'T',  /* What the test is trying. */
    RECORD_NOTES = 'N',   /* Lines that may explain a failure, to be shown after it. */
    RECORD_SEEDED = 'I',  /* Its inputs come from check_seed. */
    RECORD_SEED = 'R',    /* The seed that replays the failure. */
    RECORD_STACK = 'S'    /* A thread's name, a newline, then code addresses in hexadecimal. */
};

/* Takes the token from the environment. False if no runner is listening, as under gdb. */
bool channel_open(void);

/* Sends one record, if a runner is listening. Safe in a signal handler. */
void channel_send(enum record_kind kind, const char *text);

void channel_send_finding(const struct finding *finding);

/* The same for a finding that has no sites. */
void channel_report(enum finding_kind kind, const char *text);

void channel_send_seed(uint64_t seed);

/* Sends a RECORD_ERRNO, from which the runner may learn that the machine refused something. */
void channel_send_errno(void);

#endif
