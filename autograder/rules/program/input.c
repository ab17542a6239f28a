/* Keeps a program's standard input. */
#include "input.h"

#include "lib/pattern.h"
#include "lib/symbols.h"

#include <err.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_INPUT_MIB = 256
};

static bool uses(const char *object, const char *patterns)
{
    struct symbols symbols = {0};
    symbols_add(&symbols, object);
    bool found = false;
    for (size_t i = 0; i < symbols.needed.count; i++)
        found |= pattern_lists(patterns, symbols.needed.items[i]);
    symbols_free(&symbols);
    return found;
}

/* A call of read is most often for a file, so it is no reason to wait for input. */
static bool wants_input(const char *object)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    return uses(object, "stdin *_stdin scanf *_scanf vscanf *_vscanf getchar* *_getchar* gets") ||
           (poll(&input, 1, 0) > 0 && (input.revents & POLLHUP) && uses(object, "wrapped_read"));
}

static void copy_input(int file)
{
    if (isatty(STDIN_FILENO))
        fputs("Type the program's input, then Ctrl-D.\n", stderr);
    char block[1 << 16];
    off_t kept = 0;
    for (ssize_t count; (count = read(STDIN_FILENO, block, sizeof block)) != 0; kept += count) {
        if (count < 0 || pwrite(file, block, (size_t)count, kept) != count)
            err(2, "cannot keep the program's input");
        if (kept + count > (off_t)MAX_INPUT_MIB << 20)
            errx(2, "the program's input is over %d MiB; give it as a file, with <", MAX_INPUT_MIB);
    }
}

void program_input_keep(const char *object)
{
    struct stat status;
    const bool is_open = fstat(STDIN_FILENO, &status) == 0;
    if (is_open && S_ISREG(status.st_mode))
        return;
    const int file = memfd_create("input", 0);
    if (is_open && file >= 0 && wants_input(object))
        copy_input(file);
    if (dup2(file, STDIN_FILENO) < 0)
        err(2, "cannot keep the program's input");
    if (file != STDIN_FILENO)
        close(file);
}
