/* A mock of /sys/class/powercap in a temporary folder, and checks of a meter on it. */
#ifndef MOCK_H
#define MOCK_H

#include "check.h"
#include "checkers/core/leaks.h"
#include "meter.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The largest value of a 32-bit register that ticks every 61.035 microjoules. */
#define USUAL_LARGEST UINT64_C(262143328850)
#define JOULE UINT64_C(1000000)

static char mock_root[FILENAME_MAX / 2];

static inline int mock_remove_entry(const char *path, const struct stat *status, int kind,
                                    struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static inline void mock_remove(void)
{
    nftw(mock_root, mock_remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

/* A failed CHECK does not return, so this clears up first. */
#define CHECK_MOCK(condition, ...)                                                                 \
    ((condition) ? (void)0 : (mock_remove(), check_fail(__FILE__, __LINE__, __VA_ARGS__)))

static inline void mock_create(void)
{
    const char *const places[] = {getenv("TMPDIR"), "/tmp", "."};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        if (!places[i] || !*places[i])
            continue;
        snprintf(mock_root, sizeof mock_root, "%s/powercap-XXXXXX", places[i]);
        if (mkdtemp(mock_root))
            return;
    }
    CHECK(false, "The test cannot make its mock folder: %s. Set TMPDIR to a writable folder.",
          strerror(errno));
}

/* Writes text to a file of a zone, or removes the file if text is NULL. */
static inline void mock_text(const char *zone, const char *name, const char *text)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", mock_root, zone);
    CHECK_MOCK(mkdir(path, 0700) == 0 || errno == EEXIST, "The test cannot make %s.", path);
    snprintf(path, sizeof path, "%s/%s/%s", mock_root, zone, name);
    if (!text) {
        CHECK_MOCK(remove(path) == 0, "The test cannot remove %s.", path);
        return;
    }
    FILE *file = fopen(path, "w");
    CHECK_MOCK(file && fputs(text, file) >= 0 && fclose(file) == 0, "The test cannot write %s.",
               path);
}

static inline void mock_number(const char *zone, const char *name, uint64_t number)
{
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64 "\n", number);
    mock_text(zone, name, text);
}

static inline void mock_reading(const char *zone, uint64_t reading)
{
    mock_number(zone, "energy_uj", reading);
}

static inline void mock_zone(const char *zone, const char *name, uint64_t largest, uint64_t reading)
{
    char line[512];
    snprintf(line, sizeof line, "%s\n", name);
    mock_text(zone, "name", line);
    mock_number(zone, "max_energy_range_uj", largest);
    mock_reading(zone, reading);
}

static inline int open_files(void)
{
    int count = 0;
    for (int file = 0; file < 256; file++)
        count += fcntl(file, F_GETFD) >= 0;
    return count;
}

/* The checker names the line, if the file came from a call that it follows. */
static inline void expect_closed(const char *function, int open_before)
{
    if (open_files() == open_before)
        return;
    mock_remove();
    leaks_check(0);
    CHECK(false, "%s left a file open.", function);
}

static inline void expect_joules(const struct meter *meter, double expected, const char *remark)
{
    const double got = meter_joules(meter);
    if (expected > 0 && fabs(got / 1e6 - expected) <= 1e-3)
        remark = "Those are microjoules.";
    else if (got < 0 || got > 1e12)
        remark = "That comes of taking a larger reading from a smaller. When a counter goes down, "
                 "it has wrapped: it went up to its largest value, and on from 0.";
    CHECK_MOCK(fabs(got - expected) <= 1e-3 + 1e-6 * expected, "Expected %.9g J, got %.9g J.\n%s",
               expected, got, remark);
}

static inline void expect_start(struct meter *meter)
{
    memset(meter, 0x5a, sizeof *meter);
    const int before = open_files();
    CHECK_MOCK(meter_start(meter, mock_root),
               "meter_start returned false, but there is a package, and its files can be read.\n"
               "Do you look in the folder that you are given, and past any missing zone?");
    expect_closed("meter_start", before);
    expect_joules(meter, 0, "A meter starts from 0, whatever its struct held before.");
}

static inline void expect_poll(struct meter *meter, double expected, const char *remark)
{
    const int before = open_files();
    CHECK_MOCK(meter_poll(meter), "meter_poll returned false, but every package can be read.");
    expect_closed("meter_poll", before);
    expect_joules(meter, expected, remark);
}

#endif
