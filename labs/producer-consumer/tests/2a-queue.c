/* Task 2: order, capacity and waiting. */
#include "checkers/core/failures.h"
#include "checkers/threads/counters.h"
#include "crowds.h"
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

enum {
    SMALL_CAPACITY = 3,
    ITEMS_IN_A_ROUND = 24 /* Whole laps, even if the ring has spare slots. */
};

static bool pass_items(void *queue)
{
    long item = 0;
    for (int i = 0; i < ITEMS_IN_A_ROUND; i++)
        if (!queue_put(queue, 1) || !queue_get(queue, &item) || item != 1)
            return false;
    return true;
}

static void keep_full(void *queue, long rounds)
{
    check_trying("using a queue of capacity %d through which %ld items have passed, so that an "
                 "index may wrap around",
                 SMALL_CAPACITY, rounds * ITEMS_IN_A_ROUND);
    const int items = COUNTERS_ROUNDS * ITEMS_IN_A_ROUND;
    for (int i = 0; i < items + SMALL_CAPACITY; i++) {
        if (i >= SMALL_CAPACITY)
            expect_get(queue, i - SMALL_CAPACITY);
        if (i < items)
            expect_put(queue, i);
    }
}

static void expect_long_life(void)
{
    check_trying("passing billions of items through a queue, so that an index may wrap around");
    struct queue *queue = new_queue(SMALL_CAPACITY);
    counters_run_ahead(pass_items, keep_full, queue);
    queue_destroy(queue);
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
    if (schedules_number() == 5)
        expect_long_life();
}

TEST(queue_failed_calls, 2, "queue_create returns NULL if there is no memory, and leaks none")
{
    schedules_set_count(1);
    while (failures_next()) {
        check_trying("making a queue of capacity 2");
        struct queue *queue = queue_create(2);
        const bool failed = failures_stop();
        CHECK(queue || failed, "queue_create returned NULL, although no call had failed");
        if (!queue)
            continue;
        expect_put(queue, 1);
        expect_put(queue, 2);
        expect_get(queue, 1);
        expect_get(queue, 2);
        queue_destroy(queue);
    }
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
    check_trying("destroying a queue that still holds an item");
    expect_put(second, seeded_item(23));
    queue_destroy(second);
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
}

/* The calls have got the items from 1 to count, in any order. */
static void expect_each_once(const struct call *calls, int count)
{
    for (long item = 1; item <= count; item++) {
        int times = 0;
        for (int i = 0; i < count; i++)
            times += calls[i].item == item;
        CHECK(times == 1, "item %ld came out %d times", item, times);
    }
}

static void feed_crowd(int count)
{
    struct queue *queue = new_queue(2);
    struct call consumers[MAX_CROWD];
    check_trying("putting an item for each of %d consumers that wait", count);
    for (int i = 0; i < count; i++)
        start_get(&consumers[i], numbered("consumer", i + 1), queue);
    actors_settle_asleep();
    for (long item = 1; item <= count; item++)
        expect_put(queue, item);
    for (int i = 0; i < count; i++) {
        actor_join(consumers[i].actor);
        CHECK(consumers[i].returned, "queue_get returned false, but the queue is open");
    }
    expect_each_once(consumers, count);
    queue_destroy(queue);
}

static void relieve_crowd(int count)
{
    struct queue *queue = filled_queue(1);
    struct call producers[MAX_CROWD];
    struct call gets[MAX_CROWD];
    check_trying("making room for each of %d producers that wait", count);
    for (int i = 0; i < count; i++)
        start_put(&producers[i], numbered("producer", i + 1), queue, i + 1);
    actors_settle_asleep();
    for (int i = 0; i < count; i++)
        CHECK(!actor_done(producers[i].actor), "queue_put returned although every slot was taken");
    expect_get(queue, 1);
    for (int i = 0; i < count; i++)
        CHECK(queue_get(queue, &gets[i].item), "queue_get returned false, but the queue is open");
    for (int i = 0; i < count; i++) {
        actor_join(producers[i].actor);
        CHECK(producers[i].returned, "queue_put returned false, but the queue is open");
    }
    expect_each_once(gets, count);
    queue_destroy(queue);
}

/* Several waiters come last, since a fault is easier to read with one. */
enum {
    WAIT_SCHEDULES = 200,
    CROWDED_SCHEDULES = 10
};

TEST(empty_queue_blocks, 7, "a consumer sleeps while the queue is empty")
{
    schedules_set_count(WAIT_SCHEDULES);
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
    if (schedules_number() > WAIT_SCHEDULES - CROWDED_SCHEDULES)
        feed_crowd(sleeper_count(4, WAIT_SCHEDULES));
}

TEST(full_queue_blocks, 7, "a producer sleeps while the queue is full")
{
    schedules_set_count(WAIT_SCHEDULES);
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
    if (schedules_number() > WAIT_SCHEDULES - CROWDED_SCHEDULES)
        relieve_crowd(sleeper_count(4, WAIT_SCHEDULES));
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

TEST(many_threads, 8, "two producers and two consumers lose nothing")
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
