/* The twin processes, which show whether an undefined value matters. */
#include "undefined.h"

#include "fault.h"
#include "generator.h"
#include "regions.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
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
    const struct region *region;
    for (size_t i = 0; (region = regions_at(i)); i++) {
        if (region->written_in_launch != gpu.first_serial)
            continue;
        for (size_t at = 0; at < region->bytes; at += sizeof digest) {
            const size_t left = region->bytes - at;
            uint64_t word = 0;
            memcpy(&word, (const char *)region->start + at,
                   left < sizeof word ? left : sizeof word);
            digest = generator_mix(digest ^ word) + 1;
        }
    }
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

void undefined_begin(struct text *what, code_t code)
{
    first_read = *what;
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

static void add_first_read(struct text *text)
{
    text_add(text, first_read.bytes);
    fault_add_line(text, first_code);
    text_free(&first_read);
    first_code = 0;
}

void undefined_add_note(struct text *text)
{
    if (undefined_is_first())
        return;
    text_add(text, "\nEarlier, ");
    add_first_read(text);
}

void undefined_end_launch(void)
{
    if (undefined_is_first())
        return;
    const uint64_t digest = digest_of_memory();
    if (to_parent >= 0)
        _exit(write(to_parent, &digest, sizeof digest) < 0);
    if (digest != twin_digest) {
        struct text text = {0};
        text_add(&text, "Undefined values reach the result. The first arises where ");
        add_first_read(&text);
        fault(&text);
    }
    text_free(&first_read);
    first_code = 0;
}
