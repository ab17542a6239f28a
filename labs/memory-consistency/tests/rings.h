/* The checks of a ring under the threads checker, for any capacity. */
#ifndef RINGS_H
#define RINGS_H

#include "checkers/threads/schedules.h"
#include "generator.h"
#include "lines.h"

enum {
    MAX_MESSAGES = 8
};

static inline void forbid_locks(void)
{
    static const char instead[] =
        "Each index has one writer, so atomic loads and stores are enough.";
    schedules_forbid("pthread_", instead);
    schedules_forbid("sem_", instead);
    schedules_forbid("atomic_fetch", instead);
    schedules_forbid("atomic_exchange", instead);
    schedules_forbid("atomic_compare", instead);
}

static inline struct line new_line(int capacity)
{
    forbid_locks();
    return open_line(capacity);
}

/* On one thread: fills and empties the ring past both ends, then wanders, beside a second ring. */
static inline void expect_fifo(int capacity, struct generator *numbers)
{
    check_trying("putting and taking on one thread, with capacities of %d and 2", capacity);
    struct line line = new_line(capacity);
    struct line other = new_line(2);
    expect_take(&line);
    for (int lap = 0; lap < 3; lap++) {
        for (int i = 0; i <= capacity; i++)
            expect_put(&line);
        for (int i = 0; i <= capacity; i++)
            expect_take(&line);
    }
    for (int i = 0; i < 1200; i++) {
        struct line *chosen = i % 8 == 0 ? &other : &line;
        if (generator_below(numbers, 2))
            expect_put(chosen);
        else
            expect_take(chosen);
    }
    ring_destroy(line.ring);
    ring_destroy(other.ring);
    CHECK(!schedules_leak(), "ring_destroy did not free what was allocated at %s.",
          schedules_leak());
}

/* Items point to messages. If there are fewer messages than items, the producer uses them again. */
struct stream {
    struct line line;
    int items;
    int message_count;
    char messages[MAX_MESSAGES];
    long puts_tried;
    long takes_tried;
};

static inline void produce(void *argument)
{
    struct stream *stream = argument;
    for (int i = 0; i < stream->items; i++) {
        char *message = &stream->messages[i % stream->message_count];
        actor_writes(message, "fills a message");
        for (stream->puts_tried++; !ring_put(stream->line.ring, message); stream->puts_tried++)
            actor_note("finds it full");
    }
}

static inline void consume(void *argument)
{
    struct stream *stream = argument;
    for (int i = 0; i < stream->items; i++) {
        void *message = NULL;
        for (stream->takes_tried++; !ring_take(stream->line.ring, &message); stream->takes_tried++)
            actor_note("finds it empty");
        CHECK(message == &stream->messages[i % stream->message_count],
              "ring_take should have given item %d (counting from 0), but gave something else.\n"
              "Did one side move its index before it had finished with the slot?",
              i);
        actor_reads(message, "reads the message");
    }
}

static inline void expect_few_stores(const struct actor *actor, const char *function, long calls)
{
    CHECK(actor_counts(actor).atomic_writes <= calls,
          "%s may make one atomic store, but made %ld in %ld call(s), the last at %s.", function,
          actor_counts(actor).atomic_writes, calls, actor_write_place(actor));
}

static inline void expect_stream(int capacity, int items, int message_count)
{
    /* A ring that fails on one thread would only look like endless waiting on two. */
    check_trying("putting and taking one item on one thread");
    struct stream stream = {
        .line = new_line(capacity), .items = items, .message_count = message_count};
    expect_put(&stream.line);
    expect_take(&stream.line);

    check_trying("passing %d item(s) from a producer to a consumer, with a capacity of %d", items,
                 capacity);
    struct actor *producer = actor_start("producer", produce, &stream);
    struct actor *consumer = actor_start("consumer", consume, &stream);
    actor_join(producer);
    actor_join(consumer);
    expect_few_stores(producer, "ring_put", stream.puts_tried);
    expect_few_stores(consumer, "ring_take", stream.takes_tried);
    expect_take(&stream.line);
    ring_destroy(stream.line.ring);
}

/* No slot and no message is used twice. */
static inline void expect_handover(int capacity)
{
    expect_stream(capacity, capacity, capacity);
}

/* Once item n - 1 is in, the take of item n - 1 - capacity has begun, so the consumer is done with
 * the one before that. Item n can use its message. */
static inline void expect_reuse(int capacity)
{
    expect_stream(capacity, capacity + 4, capacity + 2);
}

#endif
