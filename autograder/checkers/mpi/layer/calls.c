/* Which calls are allowed, and which have been made. */
#include "calls.h"

#include "checkers/core/hooks.h"
#include "checkers/mpi/ranks.h"

#include <string.h>

enum {
    MAX_NAMES = 128,
    NUMBER_BITS = 0xffffff
};

static struct tally {
    const char *name;
    enum family family;
    long count;
} tallies[MAX_NAMES];

enum phase calls_phase;
static struct annotation coming[2];
static struct annotation current[2];
static const char *forbidden = "";
static const char *advice;

static bool is_among(const char *names, const char *name, enum family family)
{
    struct names words = {0};
    names_split(&words, names, " ");
    const bool found = names_hold(&words, name) ||
                       (family == MESSAGE && names_hold(&words, "messages")) ||
                       (family == COLLECTIVE && names_hold(&words, "collectives"));
    names_free(&words);
    return found;
}

void ranks_forbid(const char *names, const char *instead)
{
    forbidden = names;
    advice = instead;
}

long ranks_calls(const char *names)
{
    long count = 0;
    for (const struct tally *tally = tallies; tally->name; tally++)
        count += is_among(names, tally->name, tally->family) ? tally->count : 0;
    return count;
}

void calls_watch(void)
{
    self.is_watched = true;
    self.section++;
    memset(tallies, 0, sizeof tallies);
}

HOOK(void *, labkit_mpi_annotate, const volatile void *buffer, size_t room, const char *type)
{
    coming[1] = coming[0];
    coming[0] = (struct annotation){buffer, room, type};
    return (void *)buffer;
}

struct annotation calls_annotation(const void *buffer)
{
    const struct annotation *found = &current[current[0].buffer != buffer];
    return found->buffer == buffer ? *found : (struct annotation){buffer, SIZE_MAX, NULL};
}

void calls_enter(const char *name, uintptr_t site, const void *frame, enum family family)
{
    strncpy(self.call.name, name, sizeof self.call.name - 1);
    self.call.site = site;
    self.frame = frame;
    memcpy(current, coming, sizeof current);
    memset(coming, 0, sizeof coming);
    if (calls_phase != RUNNING)
        FAULT(NULL, "%s is called %s.", name,
              calls_phase == FINALIZED ? "after MPI_Finalize" : "before MPI_Init");
    if (!self.is_watched)
        return;

    struct tally *tally = tallies;
    while (tally->name && tally->name != name)
        tally++;
    if (!tally->name && is_among(forbidden, name, family))
        FAULT(advice, "%s is not allowed in this task.", name);
    *tally = (struct tally){name, family, tally->count + 1};
}

void calls_need(const void *pointer, const char *what)
{
    if (!pointer)
        FAULT(NULL, "Bad argument. %s is given a null pointer for its %s.", self.call.name, what);
}

/* All of the kit's targets put the low bytes first. */
void handle_make(void *handle, size_t size, enum handle_kind kind, int number)
{
    const uint64_t value = (uint64_t)kind + (uint64_t)number;
    memcpy(handle, &value, size);
}

int handle_number(const void *handle, size_t size, enum handle_kind kind)
{
    uint64_t value = 0;
    memcpy(&value, handle, size);
    return (value & ~(uint64_t)NUMBER_BITS) == kind ? (int)(value & NUMBER_BITS) : -1;
}
