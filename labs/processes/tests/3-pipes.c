/* Whole messages from a pipe, and the sum that is built on them. */
#include "check.h"
#include "pipes.h"
#include "trial.h"

TASK(3);
CHECKER(plain);

enum {
    LETTERS = 26,
    LONG_MESSAGE = 100003
};

static const struct rules pipe_rules = {.function = "sum_by_pipes", .method = BY_PIPES};

static bool call_sum(const struct series *series, int workers, long *sum)
{
    return sum_by_pipes(series, workers, sum);
}

/* Asks for `wanted` bytes from a pipe that holds the first `sent` of a text, and then ends. */
static void try_read(const char *text, size_t sent, size_t wanted, size_t longest_read)
{
    check_trying("reading %zu bytes from a pipe that holds %zu and has no writer%s", wanted, sent,
                 longest_read ? ", with reads that come short or fail with EINTR" : "");
    int ends[2];
    CHECK(pipe(ends) == 0 && write(ends[1], text, sent) == (ssize_t)sent,
          "the test could not fill a pipe: %s", strerror(errno));
    close(ends[1]);

    char buffer[2 * LETTERS + 2] = "";
    memset(buffer, '?', sizeof buffer - 1);
    spy_begin((struct rules){
        .function = "read_fully", .longest_read = longest_read, .interruptions = longest_read > 0});
    const bool full = read_fully(ends[0], buffer, wanted);
    spy_end();
    char rest[LETTERS];
    const ssize_t left = read(ends[0], rest, sizeof rest);
    close(ends[0]);
    CHECK(full == (wanted <= sent), "expected read_fully to return %s",
          full ? "false: the file ended before the buffer was full"
               : "true. Only a read that returns 0 means the end of the file.");
    CHECK(!full || memcmp(buffer, text, wanted) == 0,
          "expected \"%.*s\", got \"%.*s\" (? is a byte that was never stored).\n"
          "After a short read, go on from where it stopped.",
          (int)wanted, text, (int)wanted, buffer);
    CHECK(buffer[wanted] == '?', "read_fully wrote past the end of the buffer. Ask only for the\n"
                                 "bytes that are still missing.");
    CHECK(
        !full || left == (ssize_t)(sent - wanted),
        "read_fully took more than %zu bytes, or closed the pipe. The rest is for the next reader.",
        wanted);
}

/* From a file of LONG_MESSAGE seeded bytes, which is more than a pipe holds. */
static void try_long_read(char *buffer, size_t wanted)
{
    check_trying("reading %zu bytes from a file of %d, where most reads fail with EINTR", wanted,
                 LONG_MESSAGE);
    static char sent[LONG_MESSAGE];
    for (size_t i = 0; i < sizeof sent; i++)
        sent[i] = (char)generator_mix(check_seed() + i);
    const int file = memfd_create("message", 0);
    CHECK(file >= 0 && pwrite(file, sent, sizeof sent, 0) == (ssize_t)sizeof sent,
          "the test could not fill a file: %s", strerror(errno));

    spy_begin(
        (struct rules){.function = "read_fully", .longest_read = 16411, .interruptions = 1100});
    const bool full = read_fully(file, buffer, wanted);
    spy_end();
    close(file);
    CHECK(full == (wanted == sizeof sent), "expected read_fully to return %s",
          full ? "false. Does the size pass through an int?"
               : "true. However often a read is interrupted, try again.");
    CHECK(!full || memcmp(buffer, sent, wanted) == 0,
          "the buffer does not hold the file's bytes, some of which are 0");
}

TEST(whole_messages, 5, "read_fully fills the buffer, or says that the file ended")
{
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz";
    try_read(alphabet, 8, 8, 0);
    try_read(alphabet, 8, 0, 0);
    try_read(alphabet, 8, 8, 3);
    try_read(alphabet, 26, 8, 3);
    try_read(alphabet, 26, 26, 1);
    try_read(alphabet, 0, 8, 0);
    try_read(alphabet, 5, 8, 3);

    char text[LETTERS];
    for (int i = 0; i < LETTERS; i++)
        text[i] = alphabet[between(0, LETTERS - 1)];
    const size_t sent = (size_t)between(9, LETTERS - 1);
    try_read(text, sent, sent - 1, (size_t)between(2, 7));
    try_read(text, sent, sent + 1, (size_t)between(2, 7));

    char *buffer = poisoned_array(LONG_MESSAGE, 1);
    try_long_read(buffer, LONG_MESSAGE);
    free(buffer);
    const size_t huge = ((size_t)1 << 32) + 10;
    try_long_read(huge_array(huge), huge);
}

TEST(pipes_sum, 8, "the sum is right, and no zombie or descriptor is left")
{
    try_sizes(pipe_rules);
}

TEST(pipes_meet, 5, "the children compute at the same time, while their parent sleeps")
{
    try_meeting(pipe_rules);

    struct rules rules = pipe_rules;
    rules.workers = 2;
    rules.must_sleep = true;
    check_trying("keeping one of 2 children inside term until the parent is asleep");
    try_sum((struct trial){.rules = rules, .count = 2});
}

TEST(pipes_short_reads, 4, "the sum is right when reads come short")
{
    struct rules rules = pipe_rules;
    rules.workers = 3;
    rules.longest_read = 3;
    rules.interruptions = 1;
    check_trying("summing 10 terms with 3 workers, where a read gives 3 bytes or fails with EINTR");
    try_sum((struct trial){.rules = rules, .count = 10});

    const long count = between(11, MAX_TERMS);
    rules.workers = (int)between(2, 5);
    rules.longest_read = (size_t)between(1, 7);
    check_trying(
        "summing %ld terms with %d workers, where a read gives %zu byte(s) or fails with EINTR",
        count, rules.workers, rules.longest_read);
    try_sum((struct trial){.rules = rules, .count = count});
}

TEST(pipes_killed_child, 7, "a killed child gives false, not a hang")
{
    try_killing(pipe_rules);
}

TEST(pipes_failed_calls, 1, "the program ends if pipe, fork or read fails")
{
    prepare_failures("read_fully");
    while (failures_next()) {
        const int zeroes = open("/dev/zero", O_RDONLY);
        CHECK(zeroes >= 0, "the test could not open /dev/zero: %s", strerror(errno));
        char buffer[6];
        spy_begin((struct rules){.function = "read_fully", .longest_read = 3});
        read_fully(zeroes, buffer, sizeof buffer);
        CHECK(
            !failures_stop(),
            "expected read_fully to end the program, but it returned. An error is not the end of\n"
            "the file: unless errno is EINTR, call err(1, \"read\").");
        spy_end();
        close(zeroes);
    }
    try_failed_calls(pipe_rules);
}
