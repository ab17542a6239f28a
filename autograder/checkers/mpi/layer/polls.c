/* A poll that failed keeps failing until another rank makes progress, and no other rank runs while
 * this one does. So the referee lets a rank fail it without asking for a while, which makes a long
 * loop of polls cheap.
 *
 * A rank that polls twice with the same stack, and has stored nothing elsewhere in between, is in a
 * loop that only a successful poll can end. */
#include "polls.h"

#include "checkers/core/checked_code.h"
#include "checkers/core/hash.h"

#include <string.h>

enum {
    MAX_QUESTIONS = 64,
    MAX_STACK_BYTES = 1 << 16,
    STATES_COMPARED = 1024
};

/* A run of polls that all failed, with no other packet among them. */
static struct {
    long packets; /* self.packets after the last. */
    long polls;
    long unreported;
    long local_failures;
    uint64_t questions[MAX_QUESTIONS];
    size_t question_count;
    uint64_t state; /* At the last poll whose number was a power of two. */
    bool repeats;
} streak;

static void compare_states(void)
{
    const size_t depth = (size_t)(__libc_stack_end - self.frame);
    if (streak.polls > STATES_COMPARED || depth > MAX_STACK_BYTES)
        return;
    const uint64_t state = hash_bytes(self.changes, self.frame, depth);
    streak.repeats |= state == streak.state;
    if ((streak.polls & (streak.polls - 1)) == 0)
        streak.state = state;
}

static bool has_failed(uint64_t question)
{
    for (size_t i = 0; i < streak.question_count; i++)
        if (streak.questions[i] == question)
            return true;
    return false;
}

bool polls_ask(struct packet packet, const struct text *body, const char **reply_body)
{
    if (!packet.is_poll)
        return !connection_ask(packet, body->bytes, body->length, reply_body).poll_failed;
    if (streak.packets != self.packets)
        memset(&streak, 0, sizeof streak);
    streak.polls++;
    compare_states();
    streak.unreported++;

    const int envelope[] = {packet.kind, packet.context, packet.peer, packet.tag};
    const uint64_t question =
        hash_bytes(hash_bytes(0, envelope, sizeof envelope), body->bytes, body->length);
    if (has_failed(question) && streak.local_failures-- > 0 && !streak.repeats)
        return false;

    packet.polls = streak.unreported;
    packet.repeats = streak.repeats;
    const struct reply reply = connection_ask(packet, body->bytes, body->length, reply_body);
    if (!reply.poll_failed)
        return true;
    streak.packets = self.packets;
    streak.unreported = 0;
    streak.local_failures = reply.local_failures;
    if (reply.local_failures == 0)
        streak.question_count = 0; /* Other ranks have moved, so earlier replies may be stale. */
    if (!has_failed(question) && streak.question_count < MAX_QUESTIONS)
        streak.questions[streak.question_count++] = question;
    return false;
}
