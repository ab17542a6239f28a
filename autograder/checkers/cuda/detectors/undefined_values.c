/* Values that CUDA leaves undefined: shared memory that nothing has written, and a shuffle from a
 * lane that is absent. Right kernels read them and throw them away, so reading is no fault. At the
 * first, the process forks children that get other values. It is a fault if they end the launch
 * with different results. */
#include "detectors.h"

#include "checkers/core/hash.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

/* As a float, the process's own value is NaN, which spoils a sum even when multiplied by 0. But a
 * comparison passes it by, so the children have one huge, one hugely negative, and zero. */
#define OWN_VALUE 0xffc5a5a5ffc5a5a5U
static const labkit_bits child_values[] = {0x7e5a5a5a7e5a5a5aU, 0xfe5a5a5afe5a5a5aU, 0};
enum {
    CHILDREN = sizeof child_values / sizeof *child_values
};

static struct text first_read;
static code_t first_code; /* 0 until this launch reads one. */
static int to_parent = -1;
static labkit_bits value = OWN_VALUE; /* The same four bytes, twice. */
static uint64_t child_digest;         /* 0 if one met a fault, or if two differ. */

static uint64_t digest_of_memory(void)
{
    uint64_t digest = 1;
    for (struct region *region = regions_next(NULL); region; region = regions_next(region))
        if (region->written_in_launch == gpu.first_serial)
            digest = hash_bytes(digest, (const void *)region->block.start, region->block.size);
    return digest;
}

/* Returns in the child at once, and in its parent with the child's digest. */
static uint64_t run_child(labkit_bits its_value)
{
    int ends[2];
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        err(2, "the cuda checker cannot start a process");
    if (child == 0) {
        /* It speaks to nobody but its parent. */
        to_parent = ends[1];
        const int nowhere = open("/dev/null", O_WRONLY);
        for (int descriptor = STDOUT_FILENO; descriptor < to_parent; descriptor++)
            dup2(nowhere, descriptor);
        value = its_value;
        return 0;
    }
    close(ends[1]);
    uint64_t digest = 0;
    while (read(ends[0], &digest, sizeof digest) < 0 && errno == EINTR)
        continue;
    close(ends[0]);
    waitpid(child, NULL, 0);
    return digest;
}

/* `what` says what was read, and ends in a colon and a newline. */
static void fork_children(const char *what, code_t code)
{
    text_free(&first_read);
    text_add(&first_read, what);
    first_code = code;
    child_digest = run_child(child_values[0]);
    for (size_t i = 1; i < CHILDREN && child_digest != 0; i++)
        if (run_child(child_values[i]) != child_digest)
            child_digest = 0;
}

void undefined_read(struct region *region, uintptr_t address, size_t size, enum access access,
                    code_t code)
{
    unsigned char *written = region->written + (address - region->block.start);
    /* An exchange may be meant only as a store. */
    const bool may_discard = region->space == LABKIT_SHARED || access == ACCESS_SWAP;
    if (!may_discard && memchr(written, 1, size))
        return; /* A struct's padding, most likely. */
    if (!may_discard || !first_code) {
        const char *what = phrase_format("%s reads element %zu of %s, which nothing has written:\n",
                                         describe_running(), (address - region->block.start) / size,
                                         region_name(region));
        if (!may_discard)
            fault_raise(FINDING_MEMORY,
                        "Uninitialised memory. Here %s%scudaMalloc does not clear memory. Is a "
                        "cudaMemcpy or cudaMemset missing, or too short?\n%s",
                        what, mark_line(code),
                        gpu.is_early && access != ACCESS_READ
                            ? "Another block cannot do that, since blocks run in any order.\n"
                            : "");
        fork_children(what, code);
    }
    for (size_t i = 0; i < size; i++)
        if (!written[i])
            ((unsigned char *)address)[i] = (unsigned char)(value >> (address + i) % 4 * 8);
    memset(written, 1, size);
}

labkit_bits undefined_shuffle(const struct lane *lane, unsigned source, const char *call)
{
    if (!first_code && !gpu.is_sampling)
        fork_children(phrase_format("lane %u reads lane %u, which is not taking part in that %s:\n",
                                    lane->number % WARP_SIZE, source, call),
                      lane->waits_at);
    return value;
}

const char *undefined_explain(void)
{
    if (to_parent >= 0)
        _exit(0);
    if (!first_code)
        return "";
    return phrase_format("\nEarlier, %s  %s   %s\n", first_read.bytes, mark_mention(first_code),
                         mark_source(first_code));
}

void undefined_end_launch(void)
{
    if (!first_code)
        return;
    const uint64_t digest = digest_of_memory();
    if (to_parent >= 0)
        _exit(write(to_parent, &digest, sizeof digest) < 0);
    const code_t code = first_code;
    first_code = 0;
    if (digest != child_digest)
        fault_raise(FINDING_MEMORY,
                    "Undefined values reach the result. The first arises where %s%s",
                    first_read.bytes, mark_line(code));
}
