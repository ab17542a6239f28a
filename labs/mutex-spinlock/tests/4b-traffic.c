/* All four locks on threads that run freely, as they would in a real program. What happens here
 * depends on timing, so it carries no points. */
#include "check.h"
#include "checkers/threads/actors.h"
#include "hybrid.h"
#include "kinds.h"
#include "tas.h"
#include "ticket.h"
#include "ttas.h"

#include <time.h>

TASK(4);
CHECKER(native);

DEFINE_KIND(tas);
DEFINE_KIND(ttas);
DEFINE_KIND(ticket);
DEFINE_KIND(hybrid);

/* Short of cores, a ticket lock may change hands once a time slice, so time bounds the run too. */
enum {
    THREADS = 3,
    MAX_ADDITIONS = 50000,
    MAX_NANOSECONDS = 8000000
};

struct adder {
    const struct kind *kind;
    void *lock;
    long *total;
    long additions;
};

static long long nanoseconds(void)
{
    struct timespec now;
    CHECK(clock_gettime(CLOCK_MONOTONIC, &now) == 0, "cannot read the clock");
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void add(void *argument)
{
    struct adder *adder = argument;
    const long long end = nanoseconds() + MAX_NANOSECONDS;
    do {
        adder->kind->lock(adder->lock);
        ++*adder->total;
        adder->kind->unlock(adder->lock);
    } while (++adder->additions < MAX_ADDITIONS && nanoseconds() < end);
}

static void expect_nothing_lost(const struct kind *kind)
{
    static const char *const names[THREADS] = {"thread 1", "thread 2", "thread 3"};
    struct adder adders[THREADS];
    struct actor *actors[THREADS];
    long total = 0;
    void *lock = kind->create();
    CHECK(lock, "%s_create returned NULL", kind->name);
    check_trying("adding to a counter under the %s lock, on %d threads", kind->name, THREADS);
    for (int i = 0; i < THREADS; i++) {
        adders[i] = (struct adder){kind, lock, &total, 0};
        actors[i] = actor_start(names[i], add, &adders[i]);
    }

    /* Joining would wait forever on a thread that spins for a turn that never comes. */
    actors_settle();
    long expected = 0;
    for (int i = 0; i < THREADS; i++) {
        CHECK(actor_done(actors[i]), "%s is stuck in %s_lock or %s_unlock.", names[i], kind->name,
              kind->name);
        expected += adders[i].additions;
    }
    CHECK(total == expected, "The threads added 1 to the counter %ld times, but it reached %ld.",
          expected, total);
    kind->destroy(lock);
}

TEST(real_threads, 0, "three threads, running freely, lose no addition under any of the locks")
{
    expect_nothing_lost(&tas_kind);
    expect_nothing_lost(&ttas_kind);
    expect_nothing_lost(&ticket_kind);
    expect_nothing_lost(&hybrid_kind);
}
