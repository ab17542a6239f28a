/* Task 2: order, capacity and waiting. */
#include "calls.h"
#include "checkers/threads/schedules.h"
#include "generator.h"

#include <limits.h>

TASK(2);
CHECKER(threads);

/* The first items are ones that a queue might mistake for "no item". */
static long item_number(long number)
{
    static const long awkward[] = {0, -1, LONG_MAX, LONG_MIN};
    return number < 4 ? awkward[number] : seeded_item(100 + number);
}

TEST(fifo_order, 4, "items leave in the order they came")
{
    schedules_set_count(5);
    struct generator numbers = {check_seed()};
    const long capacities[] = {1, 2, 3, 7, 131, 8 + (long)(generator_mix(check_seed()) % 123)};
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++) {
        const long capacity = capacities[i];
        struct queue *queue = new_queue((size_t)capacity);
        check_trying("putting and getting on one thread, in a queue of capacity %ld", capacity);
        long put = 0;
        long got = 0;
        for (int round = 0; round < 8; round++) {
            const long room = capacity - (put - got);
            for (long n = round % 2 ? room : generator_below(&numbers, room + 1); n > 0; n--)
                expect_put(queue, item_number(put++));
            for (long n = generator_below(&numbers, put - got + 1); n > 0; n--)
                expect_get(queue, item_number(got++));
        }
        while (got < put)
            expect_get(queue, item_number(got++));
        queue_destroy(queue);
    }
}

TEST(large_queue, 2, "a queue of any size holds its items, and is freed whole")
{
    enum {
        CAPACITY = 10007
    };
    schedules_set_count(1);
    struct queue *queue = new_queue(CAPACITY);
    for (long count = 1; count <= CAPACITY; count++) {
        check_trying("putting item %ld into a queue of capacity %d", count, CAPACITY);
        expect_put(queue, seeded_item(count));
    }
    check_trying("emptying and destroying a full queue of capacity %d", CAPACITY);
    for (long count = 1; count <= CAPACITY; count++)
        expect_get(queue, seeded_item(count));
    queue_destroy(queue);
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
}

TEST(two_queues, 4, "two queues do not interfere")
{
    check_trying("filling one queue, then making and using a second");
    struct queue *first = new_queue(2);
    expect_put(first, seeded_item(11));
    expect_put(first, seeded_item(12));
    struct queue *second = new_queue(3);
    expect_put(second, seeded_item(21));
    expect_get(first, seeded_item(11));
    expect_put(second, seeded_item(22));
    expect_get(second, seeded_item(21));
    expect_get(first, seeded_item(12));
    queue_destroy(first);
    expect_get(second, seeded_item(22));
    queue_destroy(second);
}

TEST(empty_queue_blocks, 7, "a consumer sleeps while the queue is empty")
{
    schedules_set_count(200);
    struct queue *queue = new_queue(2);
    struct call consumer;
    struct call producer;
    const long item = seeded_item(42);
    check_trying("getting from an empty queue");
    start_get(&consumer, "consumer", queue);
    actors_settle_asleep();
    CHECK(!actor_done(consumer.actor), "queue_get returned although the queue was empty");

    check_trying("putting an item for a consumer that was already waiting");
    start_put(&producer, "producer", queue, item);
    actor_join(producer.actor);
    actor_join(consumer.actor);
    CHECK(consumer.returned && consumer.item == item,
          "the consumer did not get the %ld that was put", item);
    queue_destroy(queue);
}

TEST(full_queue_blocks, 7, "a producer sleeps while the queue is full")
{
    schedules_set_count(200);
    for (long capacity = 1; capacity <= 3; capacity++) {
        struct queue *queue = filled_queue((size_t)capacity);
        struct call producer;
        check_trying("putting into a full queue of capacity %ld", capacity);
        start_put(&producer, "producer", queue, capacity + 1);
        actors_settle_asleep();
        CHECK(!actor_done(producer.actor), "queue_put returned although every slot was taken");

        check_trying("making room for a producer that was already waiting");
        expect_get(queue, 1);
        actor_join(producer.actor);
        CHECK(producer.returned, "queue_put returned false, but the queue is open");
        for (long item = 2; item <= capacity + 1; item++)
            expect_get(queue, item);
        queue_destroy(queue);
    }
}

/* A thread that puts first and first + 1, or gets two items. */
struct party {
    struct queue *queue;
    long first;
    long got[2];
};

static void put_two(void *argument)
{
    const struct party *party = argument;
    expect_put(party->queue, party->first);
    expect_put(party->queue, party->first + 1);
}

static void get_two(void *argument)
{
    struct party *party = argument;
    for (int i = 0; i < 2; i++)
        CHECK(queue_get(party->queue, &party->got[i]), "queue_get returned false while open");
    CHECK(party->got[1] != party->got[0] - 1, "item %ld overtook %ld, which was put before it",
          party->got[0], party->got[1]);
}

TEST(one_each, 6, "a producer and a consumer work at the same time")
{
    schedules_set_count(500);
    const size_t capacity = 1 + check_seed() % 2;
    const long first = seeded_item(10);
    struct party party = {.queue = new_queue(capacity), .first = first};
    check_trying("passing %ld and %ld through a queue of capacity %zu", first, first + 1, capacity);
    struct actor *producer = actor_start("producer", put_two, &party);
    struct actor *consumer = actor_start("consumer", get_two, &party);
    actor_join(producer);
    actor_join(consumer);
    CHECK(party.got[0] == first && party.got[1] == first + 1,
          "expected %ld and %ld, got %ld and %ld", first, first + 1, party.got[0], party.got[1]);
    queue_destroy(party.queue);
}

TEST(many_threads, 10, "two producers and two consumers lose nothing")
{
    struct generator numbers = {check_seed()};
    const size_t capacity = 1 + generator_below(&numbers, 3);
    struct queue *queue = new_queue(capacity);
    const long first = seeded_item(10);
    struct party parties[] = {{.queue = queue, .first = first},
                              {.queue = queue, .first = first + 10}};
    check_trying("passing %ld, %ld, %ld and %ld through a queue of capacity %zu", first, first + 1,
                 first + 10, first + 11, capacity);
    struct actor *actors[] = {actor_start("producer 1", put_two, &parties[0]),
                              actor_start("producer 2", put_two, &parties[1]),
                              actor_start("consumer 1", get_two, &parties[0]),
                              actor_start("consumer 2", get_two, &parties[1])};
    for (int i = 0; i < 4; i++)
        actor_join(actors[i]);
    for (int i = 0; i < 4; i++) {
        const long item = parties[i / 2].first + i % 2;
        int times = 0;
        for (int k = 0; k < 4; k++)
            times += parties[k / 2].got[k % 2] == item;
        CHECK(times == 1, "item %ld came out %d times", item, times);
    }
    queue_destroy(queue);
}
