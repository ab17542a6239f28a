/* No other rank runs while this one does, so a no stays a no. The referee lets a rank repeat it to
 * itself for a while, which makes a long loop of polls cheap.
 *
 * A rank that polls twice with the same stack, and has stored nothing elsewhere in between, is in a
 * loop that only a yes can end. */
#include "polls.h"

#include "checkers/core/hash.h"

#include <string.h>

enum {
    MAX_QUESTIONS = 64,
    MAX_STACK_BYTES = 1 << 16,
    STATES_COMPARED = 1024
};

/* Where the main thread's stack began. glibc provides it. */
extern char *__libc_stack_end;

/* A run of polls that all got a no, with no other note among them. */
static struct {
    long notes; /* self.notes after the last. */
    long polls;
    long untold;
    long noes_left;
    uint64_t questions[MAX_QUESTIONS];
    size_t question_count;
    uint64_t state; /* At the last poll whose number was a power of two. */
    bool repeats;
} streak;

static uint64_t changes;

void polls_note_store(uintptr_t address)
{
    changes += address < (uintptr_t)__builtin_frame_address(0);
}

void polls_note_change(void)
{
    changes++;
}

static void compare_states(void)
{
    const size_t depth = (size_t)(__libc_stack_end - self.frame);
    if (streak.polls > STATES_COMPARED || depth > MAX_STACK_BYTES)
        return;
    const uint64_t state = hash_bytes(changes, self.frame, depth);
    streak.repeats |= state == streak.state;
    if ((streak.polls & (streak.polls - 1)) == 0)
        streak.state = state;
}

static bool was_refused(uint64_t question)
{
    for (size_t i = 0; i < streak.question_count; i++)
        if (streak.questions[i] == question)
            return true;
    return false;
}

bool polls_ask(struct note note, const struct text *body, const char **answer)
{
    if (!note.is_poll)
        return !link_ask(note, body->bytes, body->length, answer).no;
    if (streak.notes != self.notes)
        memset(&streak, 0, sizeof streak);
    streak.polls++;
    compare_states();
    streak.untold++;

    const int envelope[] = {note.kind, note.context, note.peer, note.tag};
    const uint64_t question =
        hash_bytes(hash_bytes(0, envelope, sizeof envelope), body->bytes, body->length);
    if (was_refused(question) && streak.noes_left-- > 0 && !streak.repeats)
        return false;

    note.polls = streak.untold;
    note.repeats = streak.repeats;
    const struct answer reply = link_ask(note, body->bytes, body->length, answer);
    if (!reply.no)
        return true;
    streak.notes = self.notes;
    streak.untold = 0;
    streak.noes_left = reply.more_noes;
    if (reply.more_noes == 0)
        streak.question_count = 0; /* Other ranks have moved, so earlier answers may be stale. */
    if (!was_refused(question) && streak.question_count < MAX_QUESTIONS)
        streak.questions[streak.question_count++] = question;
    return false;
}
