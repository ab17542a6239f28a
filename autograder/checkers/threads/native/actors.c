/* Actors on real threads, scheduled by the kernel. Whether they are waiting is read from /proc, and
 * whether one is done from a socket: neither is synchronisation that Helgrind or DRD can see. */
#include "checkers/threads/actors.h"

#include "check.h"
#include "lib/crashes.h"
#include "lib/snapshot.h"
#include "lib/text.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* Threads that have computed or napped for this long without settling are waiting in a loop. Time
 * spent waiting for a core does not count. */
static const double patience_seconds = 1.5;

/* Where the kernel hides what a thread waits for, a short sleep has to do as proof of rest. */
enum {
    BLIND_FACTOR = 50,
    SNAPSHOT_PERIOD_MICROSECONDS = 2000
};

struct actor {
    char *name;
    void (*body)(void *);
    void *argument;
    pthread_t thread;
    int line[2]; /* A socket pair: the actor says that it is done, and hears when to leave. */
    bool joined;
};

static void *act(void *argument)
{
    const struct actor *actor = argument;
    prctl(PR_SET_NAME, actor->name);
    crashes_spare_stack();
    actor->body(actor->argument);

    /* DRD forgets where a thread has been once it ends, so the actor stays until it is joined. */
    char byte;
    shutdown(actor->line[1], SHUT_WR);
    while (read(actor->line[1], &byte, 1) < 0 && errno == EINTR)
        continue;
    return argument;
}

struct actor *actor_start(const char *name, void (*body)(void *), void *argument)
{
    struct actor *actor = resize_array(NULL, 1, sizeof *actor);
    *actor = (struct actor){.name = text_format("%s", name), .body = body, .argument = argument};
    CHECK(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, actor->line) == 0,
          "cannot start %s: %s", name, strerror(errno));
    const int error = pthread_create(&actor->thread, NULL, act, actor);
    CHECK(error == 0, "cannot start %s: %s", name, strerror(error));
    return actor;
}

void actors_settle(void)
{
    struct snapshot earlier = {0};
    snapshot_add_process(&earlier, getpid());
    const double cpu_at_start = earlier.cpu_seconds;
    double idle_seconds = 0;
    bool at_rest = false;
    while (!at_rest && earlier.cpu_seconds - cpu_at_start + idle_seconds < patience_seconds) {
        usleep(SNAPSHOT_PERIOD_MICROSECONDS);
        struct snapshot later = {0};
        snapshot_add_process(&later, getpid());
        at_rest = snapshot_at_rest(&earlier, &later);
        if (later.running == 0)
            idle_seconds +=
                SNAPSHOT_PERIOD_MICROSECONDS / 1e6 * (later.waits_hidden ? BLIND_FACTOR : 1);
        snapshot_free(&earlier);
        earlier = later;
    }
    snapshot_free(&earlier);
}

void actor_join(struct actor *actor)
{
    if (actor->joined)
        return;
    void *returned;
    shutdown(actor->line[0], SHUT_WR);
    pthread_join(actor->thread, &returned);
    CHECK(returned == actor, "%s ended inside your function, which must return to its caller",
          actor->name);
    close(actor->line[0]);
    close(actor->line[1]);
    actor->joined = true;
}

bool actor_done(struct actor *actor)
{
    struct pollfd line = {.fd = actor->line[0], .events = POLLIN};
    if (!actor->joined && poll(&line, 1, 0) > 0)
        actor_join(actor);
    return actor->joined;
}
