/* Which calls are allowed, and which have been made. */
#include "calls.h"

#include "buffers.h"
#include "checkers/mpi/ranks.h"

#include <stdio.h>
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
static bool watching;
static const char *forbidden = "";
static const char *advice;

static bool has_word(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

static bool is_among(const char *names, const char *name, enum family family)
{
    return has_word(names, name) || (family == MESSAGE && has_word(names, "messages")) ||
           (family == COLLECTIVE && has_word(names, "collectives"));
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

bool calls_are_watched(void)
{
    return watching;
}

void calls_watch(bool watches)
{
    watching = watches;
    if (watches)
        memset(tallies, 0, sizeof tallies);
}

void calls_enter(const char *name, uintptr_t site, const void *frame, enum family family)
{
    strncpy(self.call.name, name, sizeof self.call.name - 1);
    self.call.site = site;
    self.frame = frame;
    buffers_next_call();
    if (calls_phase != RUNNING)
        FAULT(NULL, "%s is called %s.", name,
              calls_phase == FINALIZED ? "after MPI_Finalize" : "before MPI_Init");
    if (!watching)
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
