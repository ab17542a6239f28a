/* Task 4 on real threads. A pass here proves little, so it carries no points. */
#include "check.h"
#include "checkers/threads/actors.h"
#include "ring.h"

#include <sched.h>

TASK(4);
CHECKER(native);

enum {
    CAPACITY = 1000,
    ITEMS = 20000
};

static int messages[ITEMS];

static void produce(void *ring)
{
    for (int i = 0; i < ITEMS; i++) {
        messages[i] = i + 1;
        while (!ring_put(ring, &messages[i]))
            sched_yield();
    }
}

static void consume(void *ring)
{
    for (int i = 0; i < ITEMS; i++) {
        void *item = NULL;
        while (!ring_take(ring, &item))
            sched_yield();
        CHECK(item == &messages[i] && messages[i] == i + 1, "Item %d came out wrong.", i);
    }
}

TEST(ring_free_running, 0, "many items pass between two real threads")
{
    struct ring *ring = ring_create(CAPACITY);
    void *item = NULL;
    CHECK(ring && ring_put(ring, messages) && ring_take(ring, &item),
          "One item does not get through on one thread. Start with ring_in_order.");
    struct actor *producer = actor_start("producer", produce, ring);
    struct actor *consumer = actor_start("consumer", consume, ring);
    actor_join(producer);
    actor_join(consumer);
    ring_destroy(ring);
}
