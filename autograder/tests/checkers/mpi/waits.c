/* Deadlocks, polling loops and orders of arrival. */
#include "cases.h"

/* NOLINTBEGIN(*.MPI-Checker): these misuse requests on purpose. */

CASE(ring_sends_first, 1, "Deadlock",
     "rank 0 in MPI_Send at waits.c:", "for rank 0 to receive tag 7",
     "MPI_Send(&rank, 1, MPI_INT, right, 7, WORLD);", "buffers small ones")
{
    MPI_Send(&rank, 1, MPI_INT, right, 7, WORLD);
    receive_int(left, 7);
}

CASE(ring_takes_turns, 0, "No fault on 4 ranks.")
{
    if (rank % 2 == 0)
        send_int(rank, right, 7);
    assert(receive_int(left, 7) == left);
    if (rank % 2 == 1)
        send_int(rank, right, 7);
}

CASE(sends_to_itself, 1, "Deadlock", "for rank 3 to receive")
{
    send_int(1, rank, 0);
    receive_int(rank, 0);
}

CASE(wrong_tag, 1, "Deadlock", "with tag 1, not 2", "rank 3 in MPI_Finalize")
{
    if (rank == 0)
        send_int(1, 1, 1);
    if (rank == 1)
        receive_int(0, 2);
}

CASE(wrong_communicator, 1, "on another communicator", "MPI_Comm_dup(WORLD, &copy);")
{
    MPI_Comm copy;
    MPI_Comm_dup(WORLD, &copy);
    if (rank == 0)
        MPI_Ssend(&rank, 1, MPI_INT, 1, 0, copy);
    if (rank == 1)
        receive_int(0, 0);
}

CASE(probe_for_nothing, 1, "Deadlock", "in MPI_Probe", "for any rank to send")
{
    MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, IGNORE);
}

CASE(waitall_for_nothing, 1, "in MPI_Waitall", "and for 2 more", "MPI_Irecv(&values[i]")
{
    int values[5];
    MPI_Request requests[5];
    for (int i = 0; i < 5; i++)
        MPI_Irecv(&values[i], 1, MPI_INT, left, i, WORLD, &requests[i]);
    MPI_Waitall(5, requests, MPI_STATUSES_IGNORE);
}

CASE(test_loop, 1, "Deadlock", "rank 2 in MPI_Test", "keeps polling for rank 1 to send")
{
    int value;
    MPI_Request request;
    MPI_Irecv(&value, 1, MPI_INT, left, 0, WORLD, &request);
    for (int done = 0; !done; usleep(100000))
        MPI_Test(&request, &done, IGNORE);
}

CASE(iprobe_loop, 1, "Deadlock", "in MPI_Iprobe", "keeps polling")
{
    for (int found = 0; !found;)
        MPI_Iprobe(left, 0, WORLD, &found, IGNORE);
}

static int has_mail(int from)
{
    int found;
    MPI_Iprobe(from, 0, WORLD, &found, IGNORE);
    return found;
}

CASE(loop_that_counts, 1, "Deadlock", "has polled millions of times", "poll less often")
{
    long polls = 0;
    while (!has_mail(left))
        polls++;
    printf("%ld\n", polls);
}

CASE(loop_that_reads_a_clock, 1, "Deadlock", "has polled millions of times")
{
    while (!has_mail(left))
        MPI_Wtime();
}

CASE(loop_that_gives_up, 0)
{
    for (register int i = 0; i < 20000; i++)
        assert(!has_mail(left));
}

CASE(loop_that_draws_lots, 0)
{
    while (rand() % 5000 != 0)
        assert(!has_mail(left));
}

CASE(loop_with_a_timeout, 0, "gave up after 3 s")
{
    const double start = MPI_Wtime();
    while (!has_mail(left) && MPI_Wtime() - start < 3)
        continue;
    printf("gave up after %.0f s\n", MPI_Wtime() - start);
}

CASE(clock_is_the_same_in_each_run, 1, "slept 1000.001000 s", "with the code 3")
{
    const double start = MPI_Wtime();
    sleep(1000);
    printf("slept %f s\n", MPI_Wtime() - start);
    MPI_Abort(WORLD, 3);
}

CASE(trusts_one_test, 1, "order of arrival 2", "--seed 2", "assert(done);")
{
    int value;
    int done;
    MPI_Request request;
    MPI_Irecv(&value, 1, MPI_INT, left, 0, WORLD, &request);
    send_int(rank, right, 0);
    MPI_Barrier(WORLD);
    MPI_Test(&request, &done, IGNORE);
    assert(done);
}

static void find_mail(int probes_first)
{
    MPI_Request request;
    MPI_Isend(&rank, 1, MPI_INT, right, 0, WORLD, &request);
    MPI_Barrier(WORLD);
    if (probes_first)
        MPI_Probe(left, 0, WORLD, IGNORE);
    assert(has_mail(left));
    receive_int(left, 0);
    MPI_Wait(&request, IGNORE);
}

CASE(trusts_one_iprobe, 1, "order of arrival 2", "assert(has_mail(left));")
{
    find_mail(0);
}

CASE(iprobe_after_probe, 0)
{
    find_mail(1);
}

static int arrivals(void)
{
    int digits = 0;
    if (rank > 0)
        send_int(rank, 0, 0);
    for (int i = 1; rank == 0 && i < RANKS; i++)
        digits = 10 * digits + receive_int(MPI_ANY_SOURCE, 0);
    return digits;
}

CASE(trusts_rank_order, 1, "order of arrival 2", "order == 123")
{
    const int order = arrivals();
    assert(rank > 0 || order == 123);
}

CASE(fails_in_a_drawn_order, 1, "This is order of arrival")
{
    const int order = arrivals();
    assert(rank > 0 || order == 123 || order == 321);
}

CASE(takes_any_order, 0, "in 6 orders of arrival")
{
    const int order = arrivals();
    assert(rank > 0 || order % 9 == 6);
}

CASE(wildcard_steals, 1, "Deadlock", "order of arrival 2")
{
    if (rank == 1 || rank == 2)
        send_int(rank, 0, 0);
    if (rank == 0) {
        receive_int(MPI_ANY_SOURCE, 0);
        receive_int(2, 0);
    }
}

CASE(trusts_waitany, 1, "order of arrival 2", "index == 0")
{
    int values[2];
    int index;
    MPI_Request requests[2];
    for (int i = 0; i < 2; i++)
        MPI_Irecv(&values[i], 1, MPI_INT, left, i, WORLD, &requests[i]);
    for (int i = 0; i < 2; i++)
        send_int(i, right, i);
    MPI_Waitany(2, requests, &index, IGNORE);
    assert(index == 0);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

CASE(barrier_on_some, 1, "Deadlock", "in MPI_Barrier", "waits for rank 2", "same collective calls")
{
    if (rank != 2)
        MPI_Barrier(WORLD);
}

CASE(broadcast_is_received, 1, "Deadlock", "in MPI_Bcast", "in MPI_Recv")
{
    if (rank == 0)
        MPI_Bcast(&rank, 1, MPI_INT, 0, WORLD);
    else
        receive_int(0, 0);
}

CASE(exits_with_a_status, 1, "Rank 2 ended with exit status 5.")
{
    if (rank == 2)
        exit(5);
}

CASE(forgets_finalize, 1, "without calling MPI_Finalize")
{
    exit(0);
}

CASE(vanishes, 1, "left through _exit")
{
    _exit(0);
}

CASE(calls_after_finalize, 1, "MPI_Barrier is called after MPI_Finalize")
{
    MPI_Finalize();
    MPI_Barrier(WORLD);
}

CASE(starts_twice, 1, "started already")
{
    MPI_Init(NULL, NULL);
}

/* NOLINTEND(*.MPI-Checker) */
