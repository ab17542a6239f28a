/* Tells the runner where a thread is, when it crashes or when the runner asks. */
#include "harness.h"

#include "runner/support/channel.h"

#include <execinfo.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MOST_FRAMES = 48,
    THREAD_NAME_SIZE = 16,
    SPARE_STACK_BYTES = 128 * 1024
};

/* printf is not safe in a signal handler. */
static char *put_hexadecimal(char *end, uintptr_t value)
{
    for (int shift = 8 * sizeof value - 4; shift >= 0; shift -= 4)
        *end++ = "0123456789abcdef"[(value >> shift) & 0xf];
    *end++ = ' ';
    return end;
}

__attribute__((always_inline)) static inline void send_stack(void)
{
    char text[THREAD_NAME_SIZE + MOST_FRAMES * (2 * sizeof(uintptr_t) + 1) + 1] = "the test";
    if (syscall(SYS_gettid) != getpid())
        prctl(PR_GET_NAME, text);
    char *end = text + strlen(text);
    *end++ = '\n';

    void *frames[MOST_FRAMES];
    const int count = backtrace(frames, MOST_FRAMES);
    /* Frames 0 and 1 are the handler and the kernel's way back. Frame 2 is the instruction that was
     * interrupted, and the rest are return addresses, which lie just past their calls. */
    for (int i = 2; i < count; i++)
        end = put_hexadecimal(end, (uintptr_t)frames[i] - (i > 2));
    *end = '\0';
    channel_send(RECORD_STACK, text);
}

static void on_signal(int number)
{
    send_stack();
    if (number != CHANNEL_STACK_SIGNAL) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    for (;;)
        pause(); /* To return would interrupt the wait that is being reported. */
}

void harness_watch_thread(void)
{
    void *memory =
        mmap(NULL, SPARE_STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    const stack_t spare = {.ss_sp = memory, .ss_size = SPARE_STACK_BYTES};
    if (memory != MAP_FAILED)
        sigaltstack(&spare, NULL);
}

void harness_watch_signals(void)
{
    /* The first backtrace loads a library, which a handler could not do. */
    void *frame;
    backtrace(&frame, 1);
    harness_watch_thread();

    static const int watched[] = {
        SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, CHANNEL_STACK_SIGNAL};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
        sigaction(watched[i], &action, NULL);
}
