/* Task 3 under Helgrind: closing, before and after a put that did not have to wait. */
#include "calls.h"

TASK(3);
CHECKER(helgrind);

SCENARIO(close_race, "a queue closes beside a producer without a data race")
{
    for (int closer_first = 0; closer_first <= 1; closer_first++) {
        struct queue *queue = new_queue(2);
        struct call producer;
        struct call closer;
        check_trying("putting on one thread and closing on another");
        for (int turn = 0; turn <= 1; turn++) {
            if (turn == closer_first)
                start_put(&producer, "producer", queue, 1);
            else
                start_close(&closer, "closer", queue);
            actors_settle();
        }
        actor_join(producer.actor);
        actor_join(closer.actor);
        CHECK(producer.returned != closer_first, "queue_put returned %s the queue was closed",
              closer_first ? "true after" : "false before");
        queue_destroy(queue);
    }
}
