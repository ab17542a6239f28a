/* Puts and takes on one thread, each checked against what the ring should hold. */
#ifndef LINES_H
#define LINES_H

#include "check.h"
#include "ring.h"

enum {
    LABELS = 1009
};

/* A ring, and how many items have gone in and come out. */
struct line {
    struct ring *ring;
    int capacity;
    int put;
    int taken;
};

static inline struct line open_line(int capacity)
{
    const struct line line = {ring_create((size_t)capacity), capacity, 0, 0};
    CHECK(line.ring, "ring_create(%d) returned NULL.", capacity);
    return line;
}

static inline void *item_numbered(int number)
{
    static char labels[LABELS];
    return number % LABELS == 2 ? NULL : &labels[number % LABELS];
}

static inline void expect_put(struct line *line)
{
    const int held = line->put - line->taken;
    const bool accepted = ring_put(line->ring, item_numbered(line->put));
    CHECK(accepted == (held < line->capacity),
          "ring_put returned %s with %d item(s) in a ring of capacity %d, after %d put(s) in all.\n"
          "A ring is full when it holds exactly its capacity. How does yours tell full from empty?",
          accepted ? "true" : "false", held, line->capacity, line->put);
    line->put += accepted;
}

static inline void expect_take(struct line *line)
{
    const int held = line->put - line->taken;
    void *item = line;
    const bool given = ring_take(line->ring, &item);
    CHECK(given == (held > 0), "ring_take returned %s with %d item(s) in a ring of capacity %d.",
          given ? "true" : "false", held, line->capacity);
    CHECK(!given || item == item_numbered(line->taken),
          "ring_take should have given item %d (counting from 0), the oldest, but %s.", line->taken,
          item == line ? "left *item unwritten" : "gave another");
    line->taken += given;
}

/* Passes so many items through an empty ring, which is full for most of the time. */
static inline void expect_passage(struct line *line, int items)
{
    const int end = line->put + items;
    while (line->taken < end) {
        while (line->put < end && line->put - line->taken < line->capacity)
            expect_put(line);
        if (line->put - line->taken == line->capacity)
            expect_put(line);
        expect_take(line);
    }
    expect_take(line);
}

#endif
