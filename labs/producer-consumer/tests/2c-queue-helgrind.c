/* Task 2 under Helgrind. Each pair of calls could run at once without waiting, so that only the
 * queue's own locking orders them. They take turns by means that Helgrind cannot see. */
#include "calls.h"

TASK(2);
CHECKER(helgrind);

SCENARIO(producers_race, "two producers put without a data race")
{
    struct queue *queue = new_queue(4);
    struct call producers[2];
    check_trying("putting on two threads");
    start_put(&producers[0], "producer 1", queue, 1);
    actors_settle();
    start_put(&producers[1], "producer 2", queue, 2);
    actors_settle();
    actor_join(producers[0].actor);
    actor_join(producers[1].actor);
    expect_get(queue, 1);
    expect_get(queue, 2);
    queue_destroy(queue);
}

SCENARIO(consumers_race, "two consumers get without a data race")
{
    struct queue *queue = filled_queue(4);
    struct call consumers[2];
    check_trying("getting on two threads");
    start_get(&consumers[0], "consumer 1", queue);
    actors_settle();
    start_get(&consumers[1], "consumer 2", queue);
    actors_settle();
    for (int i = 0; i < 2; i++) {
        actor_join(consumers[i].actor);
        CHECK(consumers[i].returned && consumers[i].item == i + 1,
              "consumer %d did not get item %d", i + 1, i + 1);
    }
    queue_destroy(queue);
}
