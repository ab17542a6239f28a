/* Tells the runner where a thread is, when it crashes or when the runner asks. */
#include "harness.h"

#include "lib/channel.h"
#include "lib/crashes.h"

#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MAX_FRAMES = 48,
    THREAD_NAME_SIZE = 16
};

static pid_t parent_of_children; /* 0 under a checker that may itself fork to run the test. */

/* printf is not safe in a signal handler. */
static char *put_hexadecimal(char *end, uintptr_t value)
{
    for (int shift = 8 * sizeof value - 4; shift >= 0; shift -= 4)
        *end++ = "0123456789abcdef"[(value >> shift) & 0xf];
    *end++ = ' ';
    return end;
}

static void on_signal(int number)
{
    channel_send_errno();
    char text[THREAD_NAME_SIZE + MAX_FRAMES * (2 * sizeof(uintptr_t) + 1) + 1] = "main thread";
    if (syscall(SYS_gettid) != getpid())
        prctl(PR_GET_NAME, text);
    else if (parent_of_children != 0 && getpid() != parent_of_children)
        memcpy(text, "child", sizeof "child");
    char *end = text + strlen(text);
    *end++ = '\n';
    uintptr_t frames[MAX_FRAMES];
    const size_t count = crashes_trace(frames, MAX_FRAMES);
    for (size_t i = 0; i < count; i++)
        end = put_hexadecimal(end, frames[i]);
    *end = '\0';
    harness_note_ending();
    channel_send(RECORD_STACK, text);

    if (number != CHANNEL_STACK_SIGNAL) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    for (;;)
        pause(); /* To return would interrupt the wait that is being reported. */
}

void harness_name_children(void)
{
    parent_of_children = getpid();
}

void harness_watch_signals(void)
{
    crashes_catch(on_signal);
    sigaction(CHANNEL_STACK_SIGNAL, &(struct sigaction){.sa_handler = on_signal}, NULL);
}
