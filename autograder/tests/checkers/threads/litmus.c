/* The classic litmus tests. Each asserts that one outcome never occurs, so it has the status 1 if
 * C11 allows that outcome. */
#include "cases.h"

enum {
    MAX_OPERATIONS = 16,
    MAX_WORD = 8
};

struct operation {
    int value; /* To store; or what a load or an add, which adds 1, finds in the outcome. */
    memory_order order;
    enum {
        WAITING,
        MATCHED,
        DIFFERED
    } state;
    char verb[MAX_WORD];
    char variable;
    char end; /* A comma within a thread, a bar between two, or a semicolon to join them all. */
};

static atomic_int variables[3];
static struct operation operations[MAX_OPERATIONS];

static memory_order order_named(const char *name)
{
    static const char *const names[] = {
        [memory_order_relaxed] = "rlx",  [memory_order_consume] = "",
        [memory_order_acquire] = "acq",  [memory_order_release] = "rel",
        [memory_order_acq_rel] = "both", [memory_order_seq_cst] = "sc"};
    int order = 0;
    while (strcmp(name, names[order]) != 0)
        order++;
    return (memory_order)order;
}

static int perform(const struct operation *operation)
{
    if (operation->verb[0] == 'f') {
        atomic_thread_fence(operation->order);
        return operation->value;
    }
    atomic_int *variable = &variables[operation->variable - 'x'];
    if (operation->verb[0] == 'l')
        return atomic_load_explicit(variable, operation->order);
    if (operation->verb[0] == 'a')
        return atomic_fetch_add_explicit(variable, 1, operation->order);
    atomic_store_explicit(variable, operation->value, operation->order);
    return operation->value;
}

/* Each changes its state, so the checker never takes this for a loop that waits. */
static void *run_operations(void *first)
{
    struct operation *operation = first;
    do
        operation->state = perform(operation) == operation->value ? MATCHED : DIFFERED;
    while (operation++->end == ',');
    return NULL;
}

static int parse(const char *text)
{
    int count = 0;
    for (char *rest = (char *)text; *rest; count++) {
        struct operation *operation = &operations[count];
        char order[MAX_WORD];
        int used = 0;
        sscanf(rest, "%7s %c%n", operation->verb, &operation->variable, &used);
        operation->value = (int)strtol(rest + used, &rest, 10);
        sscanf(rest, " %7[a-z] %n", order, &used);
        operation->order = order_named(order);
        operation->end = rest[used];
        rest += used + (operation->end != '\0');
    }
    return count;
}

static void never(const char *text)
{
    const int count = parse(text);
    pthread_t threads[MAX_OPERATIONS];
    int started = 0;
    int next = 0;
    do {
        pthread_create(&threads[started++], NULL, run_operations, &operations[next]);
        while (operations[next].end == ',')
            next++;
    } while (operations[next++].end == '|');
    while (started > 0)
        pthread_join(threads[--started], NULL);
    if (next < count)
        run_operations(&operations[next]);

    bool occurs = true;
    for (int i = 0; i < count; i++)
        occurs &= operations[i].state == MATCHED;
    assert(!occurs);
}

CASE(store_buffering_relaxed, 1, "STALE", "MISSED", "still sees 0 at")
{
    never("store x 1 rlx, load y 0 rlx | "
          "store y 1 rlx, load x 0 rlx");
}

CASE(store_buffering_release_acquire, 1, "missed an earlier store")
{
    never("store x 1 rel, load y 0 acq | "
          "store y 1 rel, load x 0 acq");
}

CASE(store_buffering_seq_cst, 0)
{
    never("store x 1 sc, load y 0 sc | "
          "store y 1 sc, load x 0 sc");
}

CASE(store_buffering_one_release, 1, "missed an earlier store")
{
    never("store x 1 rel, load y 0 sc | "
          "store y 1 sc, load x 0 sc");
}

CASE(store_buffering_fences, 0)
{
    never("store x 1 rlx, fence - 0 sc, load y 0 rlx | "
          "store y 1 rlx, fence - 0 sc, load x 0 rlx");
}

CASE(store_buffering_one_fence, 1, "missed an earlier store")
{
    never("store x 1 rlx, fence - 0 sc, load y 0 rlx | "
          "store y 1 rlx, load x 0 rlx");
}

CASE(store_buffering_weak_fences, 1, "missed an earlier store")
{
    never("store x 1 rlx, fence - 0 both, load y 0 rlx | "
          "store y 1 rlx, fence - 0 both, load x 0 rlx");
}

CASE(store_buffering_fence_and_seq_cst, 0)
{
    never("store x 1 rlx, fence - 0 sc, load y 0 rlx | "
          "store y 1 sc, load x 0 sc");
}

CASE(message_relaxed, 1, "missed an earlier store")
{
    never("store x 1 rlx, store y 1 rlx | "
          "load y 1 rlx, load x 0 rlx");
}

CASE(message_release_acquire, 0)
{
    never("store x 1 rlx, store y 1 rel | "
          "load y 1 acq, load x 0 rlx");
}

CASE(message_fences, 0)
{
    never("store x 1 rlx, fence - 0 rel, store y 1 rlx | "
          "load y 1 rlx, fence - 0 acq, load x 0 rlx");
}

CASE(message_reader_fence, 1, "missed an earlier store")
{
    never("store x 1 rlx, store y 1 rlx | "
          "load y 1 rlx, fence - 0 sc, load x 0 rlx");
}

CASE(message_through_an_update, 0)
{
    never("store x 1 rlx, store y 1 rel | "
          "add y 1 rlx | "
          "load y 2 acq, load x 0 rlx");
}

CASE(load_buffering_acquire_release, 0)
{
    never("load x 1 acq, store y 1 rel | "
          "load y 1 acq, store x 1 rel");
}

CASE(causality_relaxed, 1, "missed an earlier store")
{
    never("store x 1 rlx | "
          "load x 1 rlx, store y 1 rlx | "
          "load y 1 acq, load x 0 rlx");
}

CASE(causality_release_acquire, 0)
{
    never("store x 1 rlx | "
          "load x 1 rlx, store y 1 rel | "
          "load y 1 acq, load x 0 rlx");
}

CASE(independent_reads_acquire, 1, "missed an earlier store")
{
    never("store x 1 rel | "
          "store y 1 rel | "
          "load x 1 acq, load y 0 acq | "
          "load y 1 acq, load x 0 acq");
}

CASE(independent_reads_seq_cst, 0)
{
    never("store x 1 rlx | "
          "store y 1 rlx | "
          "load x 1 sc, load y 0 sc | "
          "load y 1 sc, load x 0 sc");
}

CASE(independent_reads_fences, 0)
{
    never("store x 1 rlx | "
          "store y 1 rlx | "
          "load x 1 rlx, fence - 0 sc, load y 0 rlx | "
          "load y 1 rlx, fence - 0 sc, load x 0 rlx");
}

CASE(fence_passed_on, 0)
{
    never("store x 1 rlx, fence - 0 sc, store z 1 rlx | "
          "load z 1 acq, load y 0 rlx | "
          "store y 1 rlx, fence - 0 sc, load x 0 rlx");
}

CASE(two_stores_each_release, 1, "OVERTAKEN", "takes effect before it: 2")
{
    never("store x 1 rel, store y 2 rel | "
          "store y 1 rel, store x 2 rel ; "
          "load x 1 rlx, load y 1 rlx");
}

CASE(two_stores_each_seq_cst, 0)
{
    never("store x 1 sc, store y 2 sc | "
          "store y 1 sc, store x 2 sc ; "
          "load x 1 rlx, load y 1 rlx");
}

CASE(two_stores_each_fences, 0)
{
    never("store x 1 rlx, fence - 0 sc, store y 2 rlx | "
          "store y 1 rlx, fence - 0 sc, store x 2 rlx ; "
          "load x 1 rlx, load y 1 rlx");
}

CASE(update_before_a_release, 1, "missed an earlier store")
{
    never("store x 5 rel, load y 0 sc | "
          "add y 0 sc, add x 0 sc");
}

CASE(reads_never_go_back, 0)
{
    never("store x 1 rlx | "
          "load x 1 rlx, load x 0 rlx");
}

CASE(readers_agree_on_one_order, 0)
{
    never("store x 1 rlx | "
          "store x 2 rlx | "
          "load x 1 rlx, load x 2 rlx | "
          "load x 2 rlx, load x 1 rlx");
}

CASE(store_follows_what_was_read, 0)
{
    never("store x 1 rlx | "
          "load x 1 rlx, store x 2 rlx ; "
          "load x 1 rlx");
}

CASE(own_stores_keep_their_order, 0)
{
    never("store x 1 rlx, store x 2 rlx | "
          "load x 2 rlx ; "
          "load x 1 rlx");
}

CASE(updates_are_atomic, 0)
{
    never("add x 0 rlx | "
          "add x 0 rlx");
}

CASE(no_store_splits_an_update, 0)
{
    never("add x 0 rlx | "
          "store x 5 rlx ; "
          "load x 1 rlx");
}
