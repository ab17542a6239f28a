/* The mpi checker in a lab's test: this is one rank of it. */
#include "checkers/core/blocks.h"
#include "checkers/core/harness/harness.h"
#include "checkers/mpi/layer/requests.h"
#include "checkers/mpi/ranks.h"

#include <stdlib.h>
#include <string.h>

int ranks_rank(void)
{
    return self.rank;
}

int ranks_size(void)
{
    return self.run.size;
}

void ranks_add_world(int size)
{
    if (size <= RANKS_IN_TESTS || size > RANKS_ON_REQUEST)
        fault_raise(FINDING_MISUSE, "This test is faulty: ranks_add_world takes %d to %d, not %d.",
                    RANKS_IN_TESTS + 1, RANKS_ON_REQUEST, size);
    connection_send((struct packet){.kind = PACKET_ADD_WORLD, .tag = size}, NULL, 0);
}

static void begin(bool by_rounds)
{
    connection_ask((struct packet){.kind = PACKET_BEGIN, .tag = by_rounds}, NULL, 0, NULL);
    blocks_ignore_leaks();
    calls_watch();
}

void ranks_begin(void)
{
    begin(false);
}

void ranks_begin_by_rounds(void)
{
    begin(true);
}

void ranks_end(void)
{
    self.is_watched = false;
    requests_expect_none("returns");
    ranks_traffic();
}

const struct ranks_traffic *ranks_traffic(void)
{
    static struct ranks_traffic traffic;
    const char *reply;
    connection_ask((struct packet){.kind = PACKET_END}, NULL, 0, &reply);
    return memcpy(&traffic, reply, sizeof traffic);
}

void ranks_work(long units)
{
    if (units < 0)
        fault_raise(FINDING_MISUSE, "This test is faulty: ranks_work is given %ld units.", units);
    if (units > 0)
        connection_ask((struct packet){.kind = PACKET_WORK, .units = units}, NULL, 0, NULL);
}

const char *ranks_leak(void)
{
    static const char *const kinds[] = {"communicator", "datatype", "memory"};
    static struct text words;
    text_free(&words);
    const struct site *block = blocks_first_leak();
    const uintptr_t sites[] = {comms_leak(), types_leak(), block ? block->address : 0};
    for (size_t i = 0; i < 3 && words.length == 0; i++)
        if (sites[i])
            text_printf(&words, "the %s from %s", kinds[i], mark_place(sites[i]));
    return fault_show(&words);
}

static void tell_trying(const char *text)
{
    connection_send((struct packet){.kind = PACKET_TRYING}, text, strlen(text));
}

static void fail_check(const char *text, uint64_t check)
{
    fault_raise_check(phrase_format("On rank %d: ", self.rank), text, check);
}

static uint64_t seed_of_run(void)
{
    static bool told;
    if (!told)
        connection_send((struct packet){.kind = PACKET_SEEDED}, NULL, 0);
    told = true;
    return self.run.order;
}

static void on_early_exit(void)
{
    fault_raise(FINDING_EXIT,
                "Rank %d ended the program before the test did.\n"
                "Your functions must return to their caller, not call exit.",
                self.rank);
}

void checker_run(void (*body)(void))
{
    connection_open();
    harness_hooks =
        (struct harness_hooks){.trying = tell_trying, .failed = fail_check, .seed = seed_of_run};
    atexit(on_early_exit);
    calls_phase = RUNNING;
    for (;;) {
        comms_begin_run();
        ranks_forbid("", NULL);
        body();
        requests_expect_none("returns");
        connection_next_run();
    }
}
