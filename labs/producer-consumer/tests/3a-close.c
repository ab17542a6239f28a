/* Task 3: a shutdown that wakes every sleeper and loses nothing. */
#include "crowds.h"
#include "generator.h"

TASK(3);
CHECKER(threads);

/* LATECOMERS is more than any guess at how many threads might come. */
enum {
    SLEEPERS = 5,
    LATECOMERS = 12000
};

TEST(close_drains, 6, "a closed queue refuses new items and gives up its old ones")
{
    schedules_set_count(1);
    struct queue *queue = new_queue(3);
    const long first = seeded_item(1);
    const long second = seeded_item(2);
    const long refused = seeded_item(3);
    expect_put(queue, first);
    expect_put(queue, second);
    check_trying("closing a queue that holds %ld and %ld, then putting %ld again and again", first,
                 second, refused);
    queue_close(queue);
    for (int tries = 0; tries < LATECOMERS; tries++)
        CHECK(!queue_put(queue, refused), "queue_put returned true, but the queue is closed");

    check_trying("draining a queue that held %ld and %ld when it was closed", first, second);
    expect_get(queue, first);
    queue_close(queue);
    expect_get(queue, second);
    check_trying("getting again and again from a closed, empty queue");
    long item = UNWRITTEN;
    for (int tries = 0; tries < LATECOMERS; tries++)
        CHECK(!queue_get(queue, &item), "queue_get gave %ld from a closed, empty queue", item);
    queue_destroy(queue);

    queue = filled_queue(3);
    check_trying("closing a full queue, and destroying it without taking its items");
    queue_close(queue);
    queue_destroy(queue);
}

TEST(close_wakes_consumers, 6, "closing wakes every sleeping consumer")
{
    schedules_set_count(200);
    const int count = sleeper_count(SLEEPERS, CROWD_SCHEDULE);
    struct queue *queue = new_queue(2);
    struct call consumers[MAX_CROWD];
    check_trying("closing an empty queue in which %d consumers wait", count);
    for (int i = 0; i < count; i++)
        start_get(&consumers[i], numbered("consumer", i + 1), queue);
    actors_settle();
    for (int i = 0; i < count; i++)
        CHECK(!actor_done(consumers[i].actor), "queue_get returned before the queue was closed");
    queue_close(queue);
    for (int i = 0; i < count; i++) {
        actor_join(consumers[i].actor);
        CHECK(!consumers[i].returned, "queue_get gave %ld, but nothing was put", consumers[i].item);
    }
    queue_destroy(queue);
}

TEST(close_wakes_producers, 5, "closing wakes every sleeping producer")
{
    schedules_set_count(200);
    const int count = sleeper_count(SLEEPERS, CROWD_SCHEDULE);
    const bool makes_room = schedules_number() % 4 == 3;
    struct queue *queue = filled_queue(1);
    struct call producers[MAX_CROWD];
    check_trying("closing a full queue in which %d producers wait%s", count,
                 makes_room ? ", then at once taking its item" : "");
    for (int i = 0; i < count; i++)
        start_put(&producers[i], numbered("producer", i + 1), queue, 10 + i);
    actors_settle();
    for (int i = 0; i < count; i++)
        CHECK(!actor_done(producers[i].actor), "queue_put returned before the queue was closed");
    queue_close(queue);
    if (makes_room)
        expect_get(queue, 1);
    for (int i = 0; i < count; i++) {
        actor_join(producers[i].actor);
        CHECK(!producers[i].returned,
              "queue_put returned true, but the queue was closed before there was room");
    }
    if (!makes_room)
        expect_get(queue, 1);
    long item = UNWRITTEN;
    CHECK(!queue_get(queue, &item), "queue_get gave %ld, which queue_put had refused", item);
    queue_destroy(queue);
}

/* A consumer that gets until it is told that there is no more. Items are single bits. */
static void drain(void *argument)
{
    struct call *call = argument;
    for (long item = UNWRITTEN; queue_get(call->queue, &item); call->item |= item)
        CHECK((item == 1 || item == 2) && !(call->item & item), "%ld came out unexpectedly", item);
}

TEST(close_any_time, 8, "whenever the queue closes, the items accepted are the items delivered")
{
    struct generator numbers = {check_seed()};
    const size_t capacity = 1 + generator_below(&numbers, 2);
    struct queue *queue = new_queue(capacity);
    struct call producers[2];
    struct call consumers[2] = {{.queue = queue}, {.queue = queue}};
    struct call closer;
    check_trying("closing a queue of capacity %zu while 1 and 2 pass through it", capacity);
    start_put(&producers[0], "producer 1", queue, 1);
    start_put(&producers[1], "producer 2", queue, 2);
    consumers[0].actor = actor_start("consumer 1", drain, &consumers[0]);
    consumers[1].actor = actor_start("consumer 2", drain, &consumers[1]);
    start_close(&closer, "closer", queue);
    if (schedules_number() % 8 == 0)
        queue_close(queue);
    actor_join(closer.actor);
    for (int i = 0; i < 2; i++) {
        actor_join(producers[i].actor);
        actor_join(consumers[i].actor);
    }
    for (int i = 0; i < 2; i++) {
        const long item = producers[i].item;
        const int times = !!(consumers[0].item & item) + !!(consumers[1].item & item);
        CHECK(times == producers[i].returned,
              "queue_put(%ld) returned %s, and it came out %d times", item,
              producers[i].returned ? "true" : "false", times);
    }
    queue_destroy(queue);
}
