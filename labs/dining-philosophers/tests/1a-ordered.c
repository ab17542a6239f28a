/* Task 1: no deadlock, no needless waiting, and one order. */
#include "diners.h"
#include "ordered.h"

TASK(1);
CHECKER(threads);

static void dine(int seat)
{
    ordered_dine(&dinner, seat);
}

TEST(ordered_dinner, 8, "every philosopher eats, and never beside an eating neighbour")
{
    schedules_set_count(400);
    lay_any_or_crowded_dinner(1);
    expect_all_fed();
}

TEST(ordered_overlap, 4, "philosophers who share no fork eat together")
{
    schedules_set_count(60);
    lay_roomy_dinner();
    expect_overlap();
    if (schedules_number() == CROWD_SCHEDULE)
        expect_large_dinners();
}

TEST(one_order, 8, "all philosophers follow one ranking of the forks")
{
    schedules_set_count(60);
    lay_any_or_crowded_dinner(2);
    int left_first = 0;
    for (int seat = 0; seat < dinner.count; seat++)
        left_first += takes_left_first(seat);

    /* Each seat ranks two forks, and these rankings fit together unless they close the ring. */
    check_trying("comparing the first forks of %d philosophers", dinner.count);
    CHECK(left_first != 0 && left_first != dinner.count,
          "every philosopher takes its %s fork first. That puts each fork before the next,\n"
          "all around the ring, which no ranking of the forks can do",
          left_first != 0 ? "left" : "right");
}
