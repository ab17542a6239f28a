/* The twin processes, which show whether an undefined value matters. */
#include "undefined.h"

#include "checkers/core/fault.h"
#include "checkers/core/hash.h"
#include "regions.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* As a float, the process's own value is NaN, which spoils a sum even when multiplied by 0. But a
 * comparison passes it by, so the twins have one huge, one hugely negative, and zero. */
#define OWN_VALUE 0xffc5a5a5ffc5a5a5U
static const labkit_bits twin_values[] = {0x7e5a5a5a7e5a5a5aU, 0xfe5a5a5afe5a5a5aU, 0};
enum {
    TWINS = sizeof twin_values / sizeof *twin_values
};

static struct text first_read;
static code_t first_code;
static int to_parent = -1;
static labkit_bits value = OWN_VALUE;
static uint64_t twin_digest; /* 0 if one met a fault, or if two differ. */

bool undefined_is_first(void)
{
    return first_code == 0;
}

labkit_bits undefined_value(void)
{
    return value;
}

static uint64_t digest_of_memory(void)
{
    uint64_t digest = 1;
    for (struct region *region = regions_next(NULL); region; region = regions_next(region))
        if (region->written_in_launch == gpu.first_serial)
            digest = hash_bytes(digest, (const void *)region->block.start, region->block.size);
    return digest;
}

/* The twin speaks to nobody but its parent. */
static void become_twin(int pipe_end)
{
    const int nowhere = open("/dev/null", O_WRONLY);
    for (int descriptor = STDOUT_FILENO; descriptor < pipe_end; descriptor++)
        dup2(nowhere, descriptor);
    to_parent = pipe_end;
}

/* Returns in the twin at once, and in its parent with the twin's digest. */
static uint64_t run_twin(labkit_bits its_value)
{
    int ends[2];
    const pid_t twin = pipe(ends) == 0 ? fork() : -1;
    if (twin < 0)
        err(2, "the cuda checker cannot start a process");
    if (twin == 0) {
        become_twin(ends[1]);
        value = its_value;
        return 0;
    }
    close(ends[1]);
    uint64_t digest = 0;
    while (read(ends[0], &digest, sizeof digest) < 0 && errno == EINTR)
        continue;
    close(ends[0]);
    waitpid(twin, NULL, 0);
    return digest;
}

void undefined_begin(const char *what, code_t code)
{
    text_free(&first_read);
    text_add(&first_read, what);
    first_code = code;
    twin_digest = run_twin(twin_values[0]);
    for (size_t i = 1; i < TWINS && twin_digest != 0; i++)
        if (run_twin(twin_values[i]) != twin_digest)
            twin_digest = 0;
}

void undefined_end_twin(void)
{
    if (to_parent >= 0)
        _exit(0);
}

const char *undefined_note(void)
{
    if (undefined_is_first())
        return "";
    return phrase_format("\nEarlier, %s  %s   %s\n", first_read.bytes, mark_mention(first_code),
                         mark_source(first_code));
}

void undefined_end_launch(void)
{
    if (undefined_is_first())
        return;
    const uint64_t digest = digest_of_memory();
    if (to_parent >= 0)
        _exit(write(to_parent, &digest, sizeof digest) < 0);
    const code_t code = first_code;
    first_code = 0;
    if (digest != twin_digest)
        fault_raise(FINDING_MEMORY,
                    "Undefined values reach the result. The first arises where %s%s",
                    first_read.bytes, mark_line(code));
}
