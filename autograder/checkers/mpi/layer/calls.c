/* Which calls are allowed, and which have been made. */
#include "calls.h"

#include "checkers/core/hooks.h"
#include "checkers/mpi/ranks.h"

#include <string.h>

enum {
    MAX_NAMES = 256
};

static struct tally {
    const char *name;
    const char *family;
    long count;
} tallies[MAX_NAMES];

enum phase calls_phase;
static struct annotation coming[2];
static struct annotation current[2];
static const char *forbidden = "";
static const char *advice;

static bool share_a_word(const char *one, const char *other)
{
    for (size_t length; *(one += strspn(one, " ")); one += length) {
        length = strcspn(one, " ");
        for (const char *word = other; *word; word += strspn(word, " ")) {
            if (strcspn(word, " ") == length && memcmp(word, one, length) == 0)
                return true;
            word += strcspn(word, " ");
        }
    }
    return false;
}

static bool is_among(const char *names, const char *name, const char *family)
{
    return share_a_word(names, name) || share_a_word(names, family);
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

/* The next free one, if there has been no such call in this section. */
static struct tally *tally_of(const char *name, const char *family)
{
    struct tally *tally = tallies;
    while (tally->name && (tally->name != name || tally->family != family))
        tally++;
    return tally;
}

void calls_check_allowed(const char *name, const char *family)
{
    if (self.is_watched && !tally_of(name, family)->name && is_among(forbidden, name, family))
        FAULT(advice, "%s is not allowed in this task.", name);
}

void calls_count(const char *name, const char *family)
{
    struct tally *tally = tally_of(name, family);
    if (self.is_watched)
        *tally = (struct tally){name, family, tally->count + 1};
}

void calls_enter(const char *name, uintptr_t site, const void *frame, const char *family)
{
    strncpy(self.call.name, name, sizeof self.call.name - 1);
    self.call.site = site;
    self.frame = frame;
    memcpy(current, coming, sizeof current);
    memset(coming, 0, sizeof coming);
    if (calls_phase != RUNNING)
        FAULT(NULL, "%s is called %s.", name,
              calls_phase == FINALIZED ? "after MPI_Finalize" : "before MPI_Init");
    calls_check_allowed(name, family);
    calls_count(name, family);
}

void calls_need(const void *pointer, const char *what)
{
    if (!pointer)
        FAULT(NULL, "Bad argument. %s is given a null pointer for its %s.", self.call.name, what);
}
