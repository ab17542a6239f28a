/* Task 4 at sizes that would take too long under the threads checker. One thread makes every call.
 */
#include "lines.h"

TASK(4);
CHECKER(plain);

enum {
    RINGS = 5003,
    ITEMS = 100003,
    LARGEST_CAPACITY = 1000000
};

static void expect_many_rings(void)
{
    static struct line lines[RINGS];
    check_trying("using %d rings at once, and destroying each with an item still in it", RINGS);
    for (int i = 0; i < RINGS; i++) {
        lines[i] = open_line(2);
        lines[i].put = lines[i].taken = i;
        expect_put(&lines[i]);
        expect_put(&lines[i]);
    }
    for (int i = 0; i < RINGS; i++) {
        expect_take(&lines[i]);
        ring_destroy(lines[i].ring);
    }
}

static void expect_long_passage(int capacity, int items)
{
    check_trying("passing %d items through a ring of capacity %d", items, capacity);
    struct line line = open_line(capacity);
    expect_passage(&line, items);
    ring_destroy(line.ring);
}

TEST(ring_large, 2, "many rings, and one of a million items, keep their items in order")
{
    expect_many_rings();
    expect_long_passage(3, ITEMS);
    expect_long_passage(LARGEST_CAPACITY, LARGEST_CAPACITY + 3);
}
