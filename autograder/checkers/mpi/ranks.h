/* What a test under the mpi checker can use. Its body runs on every rank of a world of 1, then of
 * 2, and so on up to 8. MPI_COMM_WORLD is that world.
 *
 *     ranks_begin();
 *     broadcast(values, n, root, MPI_COMM_WORLD);
 *     ranks_end();
 *     CHECK(values[0] == 7, ...);
 *     const struct ranks_traffic *traffic = ranks_traffic();
 *     CHECK(traffic->rounds <= 3, "It takes %ld rounds.\n%s", traffic->rounds, traffic->picture);
 */
#ifndef LABKIT_RANKS_H
#define LABKIT_RANKS_H

#include <stdbool.h>

enum {
    RANKS_IN_TESTS = 8,
    RANKS_ON_REQUEST = 80,
    RANKS_PICTURE_SIZE = 1024
};

/* What a rank sends to itself is not counted. */
struct rank_traffic {
    long messages_sent;
    long messages_received;
    long bytes_sent;
    long bytes_received;

    /* The library's collectives are counted apart, as if each piece went straight to its rank. */
    long collectives;
    long collective_bytes_sent;
    long collective_bytes_received;

    long work; /* The units given to ranks_work. */
};

/* In one round, a rank can send one message and receive one. A message goes in the first round in
 * which both of its calls have been made, and a rank that waits for it does nothing until then. Of
 * several sends that could go, the oldest does. The library's collectives take no rounds. */
struct ranks_traffic {
    long rounds;
    long time; /* How far the modelled clock moved: see ranks_work. */
    int highest_tag;
    struct rank_traffic of[RANKS_ON_REQUEST];
    struct rank_traffic most;         /* For each member, its largest value on any rank. */
    struct rank_traffic total;        /* The sum over the ranks. */
    char picture[RANKS_PICTURE_SIZE]; /* Who sent to whom in the first rounds, as lines of text. */
    long messages[RANKS_ON_REQUEST][RANKS_ON_REQUEST]; /* From the first rank to the second. */
};

int ranks_rank(void);
int ranks_size(void);

/* After the usual worlds, the body runs in a larger one of this size too, up to RANKS_ON_REQUEST. A
 * test may ask for several. */
void ranks_add_world(int size);

/* True in order of arrival 1, which is tried first. A case that is large can keep to
 * that one. */
bool ranks_is_first_order(void);

/* For a function that must call MPI_Abort if memory runs out. Every rank calls this first. The body
 * then runs again in this world for each rank, and each of its calls that failures.h lists, with
 * that call failing. MPI_Abort after the failure passes such a run, as does reaching the end. */
void ranks_fail_calls(void);

/* Every rank calls these two, before and after the student's function. They wait for each other
 * there, so a deadlock or a request that is left pending is found before any result is checked. */
void ranks_begin(void);
void ranks_end(void);

/* Every rank may call this in place of ranks_begin. Until ranks_end, a wildcard or a wait for any
 * request then takes what comes in the earliest round, so no round is lost to the order of arrival,
 * which only breaks ties. Check results after a plain ranks_begin as well. */
void ranks_begin_by_rounds(void);

/* Or this, for a case with very many messages. Until ranks_end, every standard send is buffered, as
 * MPI allows. That halves the waits, but hides deadlocks, so check results without it as well. */
void ranks_begin_buffered(void);

/* The traffic between the two. Every rank calls it, after checking its result, and waits here for
 * the others: so a wrong result anywhere is reported before any cost. */
const struct ranks_traffic *ranks_traffic(void);

/* This rank is busy for that many units of a modelled clock, which all ranks share. Nothing else
 * takes any time on it. Call it from a function that the test gives to the student's code. Of the
 * messages that a wildcard or a wait for any request could take, it gets the earliest by this
 * clock, and the order of arrival only breaks ties. So check results without work as well. */
void ranks_work(long units);

/* Between the two, these calls fail the test. `names` is as in "MPI_Send MPI_Recv", and `instead`
 * is a sentence that says what to use. Both are string literals. A later call replaces an earlier
 * one. A name also stands for the other forms of that call, which README.md lists, and there are
 * four words for whole families: "messages", "collectives", "nonblocking_collectives" and
 * "persistent". */
void ranks_forbid(const char *names, const char *instead);

/* Says whether using MPI_COMM_WORLD between the two fails the test: it should whenever the
 * student's function is given another communicator. */
void ranks_forbid_world(bool forbids);

/* From now on, MPI_TAG_UB is 32,767, which is all that the MPI standard promises. */
void ranks_limit_tags(void);

/* How often this rank made any of those calls since ranks_begin. A persistent request counts each
 * time that it is started. */
long ranks_calls(const char *names);

/* The first heap block, communicator, datatype or other MPI object that this rank made since
 * ranks_begin and has not freed, as "the datatype from file.c:12". NULL if there is none. This is
 * stricter than LEAKS := fail, which excuses what a static variable still holds. */
const char *ranks_leak(void);

#endif
