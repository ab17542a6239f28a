/* Catching a crash, and saying what it means. */
#include "crashes.h"

#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

/* A trace starts with crashes_trace, the handler, and the kernel's way back from it. */
enum {
    SPARE_STACK_BYTES = 128 * 1024,
    MAX_FRAMES = 64,
    OWN_FRAMES = 3
};

void crashes_spare_stack(void)
{
    void *memory =
        mmap(NULL, SPARE_STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    const stack_t spare = {.ss_sp = memory, .ss_size = SPARE_STACK_BYTES};
    if (memory != MAP_FAILED)
        sigaltstack(&spare, NULL);
}

void crashes_prepare(void)
{
    /* The first backtrace loads a library, which a handler could not do. A child inherits both. */
    static bool ready;
    if (!ready) {
        void *frame;
        backtrace(&frame, 1);
        crashes_spare_stack();
        ready = true;
    }
}

void crashes_catch(void (*handler)(int))
{
    crashes_prepare();
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, NULL);
}

size_t crashes_trace(uintptr_t *addresses, size_t most)
{
    void *frames[MAX_FRAMES];
    const size_t depth = (size_t)backtrace(frames, MAX_FRAMES);
    size_t count = 0;
    /* All but the first are return addresses, which lie just past their calls. */
    for (; count < most && count + OWN_FRAMES < depth; count++)
        addresses[count] = (uintptr_t)frames[count + OWN_FRAMES] - (count > 0);
    return count;
}

bool crashes_was_killed(int wait_status)
{
    const int number = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    return number == SIGKILL || number == SIGTERM || number == SIGHUP || number == SIGINT ||
           number == SIGQUIT || number == SIGXCPU;
}

const char *crashes_meaning(int signal_number)
{
    switch (signal_number) {
    case SIGSEGV:
        return "a NULL or wild pointer, a bad index, a huge local array\nor endless recursion";
    case SIGBUS:
        return "a misaligned access, or a wild pointer";
    case SIGFPE:
        return "an integer division or remainder by zero";
    case SIGABRT:
        return "abort, a failed assert, or a heap damaged by an overrun or a second free";
    case SIGXFSZ:
        return "it wrote a file that grew too large";
    default:
        return "this signal ended it";
    }
}

void crashes_explain(struct text *text, int signal_number)
{
    text_printf(text, CRASH_FORMAT, strsignal(signal_number), crashes_meaning(signal_number));
}
