/* Task 2 on threads that run freely, as they would in a real program. What happens here depends on
 * timing, so it carries no points. */
#include "calls.h"

TASK(2);
CHECKER(native);

enum {
    PAIRS = 3,
    ITEMS_EACH = 3000
};

struct party {
    struct queue *queue;
    long first;
    long got[ITEMS_EACH];
};

static void produce(void *argument)
{
    const struct party *party = argument;
    for (long i = 0; i < ITEMS_EACH; i++)
        expect_put(party->queue, party->first + i);
}

static void consume(void *argument)
{
    struct party *party = argument;
    for (long i = 0; i < ITEMS_EACH; i++)
        CHECK(queue_get(party->queue, &party->got[i]), "queue_get returned false while open");
}

TEST(real_threads, 0, "three producers and three consumers, running freely, lose nothing")
{
    static const char *const names[PAIRS][2] = {
        {"producer 1", "consumer 1"}, {"producer 2", "consumer 2"}, {"producer 3", "consumer 3"}};
    static struct party parties[PAIRS];
    struct actor *actors[PAIRS][2];
    struct queue *queue = new_queue(16);
    check_trying("passing %d items through a queue of capacity 16", PAIRS * ITEMS_EACH);
    for (long i = 0; i < PAIRS; i++) {
        parties[i] = (struct party){.queue = queue, .first = i * ITEMS_EACH};
        actors[i][0] = actor_start(names[i][0], produce, &parties[i]);
        actors[i][1] = actor_start(names[i][1], consume, &parties[i]);
    }

    static bool seen[PAIRS * ITEMS_EACH];
    for (int i = 0; i < PAIRS; i++) {
        actor_join(actors[i][0]);
        actor_join(actors[i][1]);
        for (int k = 0; k < ITEMS_EACH; k++) {
            const long item = parties[i].got[k];
            CHECK(item >= 0 && item < (long)sizeof seen, "%ld came out, but was never put", item);
            CHECK(!seen[item], "item %ld came out twice", item);
            seen[item] = true;
        }
    }
    queue_destroy(queue);
}
