/* The depend clauses of sibling tasks. */
#include "dependences.h"

#include "checkers/threads/scheduler/scheduler.h"

enum {
    OBJECT_READS = 1 /* The kind of a depobj that stands for `in`. */
};

struct address {
    struct address *next;
    const void *variable;
    uint64_t issued;
    uint64_t issued_to_last_writer;
    uint64_t finished;
    struct clock written;
    struct clock read;
};

struct dependence {
    struct dependence *next;
    struct address *address;
    uint64_t waits_for;
    bool writes;
};

static struct address *find_address(struct address **siblings, const void *variable)
{
    for (struct address *address = *siblings; address; address = address->next)
        if (address->variable == variable)
            return address;
    struct address *address = SCRATCH(struct address);
    address->variable = variable;
    address->next = *siblings;
    return *siblings = address;
}

static void add(struct dependence **list, struct address *address, bool writes)
{
    struct dependence *own = *list;
    while (own && own->address != address)
        own = own->next;
    if (!own) {
        own = SCRATCH(struct dependence);
        *own = (struct dependence){*list, address, address->issued_to_last_writer, false};
        *list = own;
        address->issued++;
    }
    if (writes) {
        own->writes = true;
        own->waits_for = address->issued - 1;
        address->issued_to_last_writer = address->issued;
    }
}

/* The short form is: count, writers, addresses. The long one is: 0, count, writers, mutexinoutset,
 * readers, addresses, and then depobjs. mutexinoutset is taken for inout. */
struct dependence *dependences_add(struct address **siblings, void *const *clauses)
{
    const uintptr_t *numbers = (const uintptr_t *)clauses;
    const bool is_short = numbers[0] != 0;
    const uintptr_t count = numbers[is_short ? 0 : 1];
    const uintptr_t writers = is_short ? numbers[1] : count > 0 ? numbers[2] + numbers[3] : 0;
    struct dependence *list = NULL;
    for (uintptr_t i = 0; i < count; i++) {
        void *const *entry = &clauses[(is_short ? 2 : 5) + i];
        bool writes = i < writers;
        if (!is_short && i >= writers + numbers[4]) {
            entry = *entry;
            writes = (uintptr_t)entry[1] != OBJECT_READS;
        }
        add(&list, find_address(siblings, *entry), writes);
    }
    return list;
}

bool dependences_met(const struct dependence *list)
{
    while (list && list->address->finished >= list->waits_for)
        list = list->next;
    return !list;
}

void dependences_acquire(const struct dependence *list)
{
    for (; list; list = list->next) {
        scheduler_acquire(&list->address->written);
        if (list->writes)
            scheduler_acquire(&list->address->read);
    }
}

void dependences_release(const struct dependence *list)
{
    for (; list; list = list->next) {
        scheduler_release(list->writes ? &list->address->written : &list->address->read);
        list->address->finished++;
    }
}
