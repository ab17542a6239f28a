/* Task 5: the ring shift from non-blocking calls, with work done while the blocks travel. */
#include "ring.h"

#include "shifts.h"

TASK(5);
CHECKER(mpi);

/* What the work is to be given, and how far the shift had got when it was called. */
static struct watch {
    const struct group *group;
    int count;
    int calls;
    long sends;
    long receives;
    long waits;
} watch;

static void work(const double *values, int count)
{
    CHECK(count == watch.count, "work should be given a count of %d, not %d.", watch.count, count);
    expect_block(watch.group, "In work, values", values, count, watch.group->rank);
    watch.calls++;
    watch.sends = ranks_calls("MPI_Isend MPI_Issend");
    watch.receives = ranks_calls("MPI_Irecv");
    watch.waits = ranks_calls("MPI_Wait MPI_Waitall MPI_Waitany MPI_Waitsome "
                              "MPI_Test MPI_Testall MPI_Testany MPI_Testsome MPI_Probe MPI_Iprobe");
}

static void shift_once(const struct group *group, int count)
{
    double *block = own_block(group, count);
    watch = (struct watch){.group = group, .count = count};
    check_trying("calling shift_nonblocking with count = %d, using %s", count, group->name);
    ranks_forbid("collectives MPI_Send MPI_Ssend MPI_Recv MPI_Sendrecv MPI_Sendrecv_replace "
                 "MPI_Ibsend MPI_Irsend MPI_Imrecv persistent MPI_Request_free",
                 "Write shift_nonblocking with MPI_Isend and MPI_Irecv, and wait for both.");
    begin_case(group);
    shift_nonblocking(block, count, work, group->comm);
    ranks_end();
    expect_block(group, "block", block, count, left_of(group));
    CHECK(!ranks_leak(), "It never frees %s.", ranks_leak());
    free(block);
}

static void shift_each_count(const struct group *group)
{
    with_each_count(group, shift_once);
}

TEST(nonblocking_shifts, 10, "non-blocking calls shift the ring in place, and leave nothing behind")
{
    with_each_group(shift_each_count);
    with_huge_count(shift_once);
}

static void watch_work(const struct group *group, int count)
{
    shift_once(group, count);
    CHECK(watch.calls == 1, "work should be called once, but it is called %d times.", watch.calls);
    if (must_send(group, count)) {
        CHECK(watch.sends > 0 && watch.receives > 0,
              "Both halves should be under way when work is called, but the %s has not been "
              "started.",
              watch.sends > 0 ? "receive" : "send");
        CHECK(watch.waits == 0, "work should be called while the blocks travel, but this rank "
                                "waits or tests for a message first.");
    }
    expect_cost(count, 1);
}

TEST(work_overlaps, 10, "the work is done while the blocks travel, in one round")
{
    const struct group world = whole_world();
    with_each_count(&world, watch_work);
}
