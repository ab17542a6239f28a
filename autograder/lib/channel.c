/* The sending end of the channel to the runner. */
#include "channel.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

static char token[CHANNEL_TOKEN_LENGTH];

bool channel_open(void)
{
    const char *given = getenv(CHANNEL_TOKEN_VARIABLE);
    if (given && strlen(given) == sizeof token)
        memcpy(token, given, sizeof token);
    return token[0] != '\0';
}

void channel_send(enum record_kind kind, const char *text)
{
    if (token[0] == '\0')
        return;
    char letter = (char)kind;
    const struct iovec parts[] = {
        {token, sizeof token}, {&letter, 1}, {(void *)text, strnlen(text, CHANNEL_MAX_TEXT)}};
    while (writev(CHANNEL_DESCRIPTOR, parts, 3) < 0 && errno == EINTR)
        continue;
}

void channel_send_finding(const struct finding *finding)
{
    struct text packed = {0};
    finding_pack(&packed, finding);
    channel_send(RECORD_FINDING, packed.bytes);
    text_free(&packed);
}

/* Student code may have damaged the heap, so this does not use it. */
void channel_report(enum finding_kind kind, const char *text)
{
    char packed[CHANNEL_MAX_TEXT];
    snprintf(packed, sizeof packed, "%d\n%s", kind, text);
    channel_send(RECORD_FINDING, packed);
}

void channel_send_seed(uint64_t seed)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, seed);
    channel_send(RECORD_SEED, text);
}

void channel_send_errno(void)
{
    if (errno != 0)
        channel_send(RECORD_ERRNO, (const char[]){(char)errno, '\0'});
}
