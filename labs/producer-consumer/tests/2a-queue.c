/* Task 2: order, capacity and waiting. */
#include "calls.h"
#include "generator.h"

#include <limits.h>

TASK(2);
CHECKER(native);

/* The first items are ones that a queue might mistake for "no item". */
static long item_number(long number)
{
    static const long awkward[] = {0, -1, LONG_MAX, LONG_MIN};
    return number < 4 ? awkward[number] : 100 + number;
}

TEST(fifo_order, 6, "items leave in the order they came")
{
    static const long capacities[] = {1, 2, 3, 7, 131};
    struct generator numbers = {check_seed()};
    for (int i = 0; i < 5; i++) {
        const long capacity = capacities[i];
        struct queue *queue = new_queue((size_t)capacity);
        long put = 0;
        long got = 0;
        for (int round = 0; round < 8; round++) {
            check_trying("using a queue of capacity %ld on one thread, after %ld puts and %ld gets",
                         capacity, put, got);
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

TEST(two_queues, 4, "two queues do not interfere")
{
    check_trying("filling one queue, then making and using a second");
    struct queue *first = new_queue(2);
    expect_put(first, 11);
    expect_put(first, 12);
    struct queue *second = new_queue(3);
    expect_put(second, 21);
    expect_get(first, 11);
    expect_put(second, 22);
    expect_get(second, 21);
    expect_get(first, 12);
    queue_destroy(first);
    expect_get(second, 22);
    queue_destroy(second);
}

TEST(empty_queue_blocks, 7, "a consumer sleeps while the queue is empty")
{
    struct queue *queue = new_queue(2);
    struct call consumer;
    struct call producer;
    check_trying("getting from an empty queue");
    start_get(&consumer, "consumer", queue);
    actors_settle_asleep();
    CHECK(!actor_done(consumer.actor), "queue_get returned although the queue was empty");

    check_trying("putting an item for a consumer that was already waiting");
    start_put(&producer, "producer", queue, 42);
    actor_join(producer.actor);
    actor_join(consumer.actor);
    CHECK(consumer.returned && consumer.item == 42, "the consumer did not get the 42 that was put");
    queue_destroy(queue);
}

TEST(full_queue_blocks, 7, "a producer sleeps while the queue is full")
{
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
