/* Task 4: the meter on mock folders, whose counters the tests move by hand. */
#include "checkers/core/failures.h"
#include "generator.h"
#include "mock.h"

TASK(4);
CHECKER(plain);

static const char FIRST[] = "intel-rapl:0";
static const char SECOND[] = "intel-rapl:1";

/* A reading to poll at, and the total that is then due. */
struct step {
    uint64_t reading;
    double joules;
    const char *remark;
};

static void check_steps(uint64_t largest, uint64_t reading, const struct step *steps, size_t count)
{
    struct meter meter;
    mock_create();
    mock_zone(FIRST, "package-0", largest, reading);
    check_trying("starting a meter on a mock folder with one package, %s", FIRST);
    expect_start(&meter);
    for (size_t i = 0; i < count; i++) {
        check_trying("making poll %zu. The counter, whose largest value is %" PRIu64
                     ",\n  has gone from %" PRIu64 " to %" PRIu64,
                     i + 1, largest, reading, steps[i].reading);
        reading = steps[i].reading;
        mock_reading(FIRST, reading);
        expect_joules(&meter, i > 0 ? steps[i - 1].joules : 0,
                      "That was just before the poll. Only meter_poll reads the counters.");
        expect_poll(&meter, steps[i].joules, steps[i].remark);
    }
    mock_remove();
}

/* Each "/." makes the path longer, and leads to the same folder. */
static void check_long_path(void)
{
    struct meter meter;
    char folder[FILENAME_MAX];
    mock_create();
    mock_zone(FIRST, "package-0", USUAL_LARGEST, 0);
    int length = snprintf(folder, sizeof folder, "%s", mock_root);
    while (length < FILENAME_MAX - 100)
        length += snprintf(folder + length, sizeof folder - (size_t)length, "/.");
    check_trying("using a meter on a folder whose path has about %d characters",
                 FILENAME_MAX - 100);
    CHECK_MOCK(
        meter_start(&meter, folder) && meter_poll(&meter),
        "meter_start or meter_poll returned false. Is there room for a path of FILENAME_MAX?");
    mock_remove();
}

/* The counter goes up by first_step, and then by `step` before each further poll. */
static void check_many_polls(uint64_t polls, uint64_t first_step, uint64_t step, const char *remark)
{
    struct meter meter;
    mock_create();
    mock_zone(FIRST, "package-0", USUAL_LARGEST, 0);
    check_trying("making %" PRIu64 " polls, as the counter goes up by %" PRIu64
                 " and then by %" PRIu64 " each time",
                 polls, first_step, step);
    expect_start(&meter);
    for (uint64_t poll = 0; poll < polls; poll++) {
        const uint64_t used = first_step + poll * step;
        mock_reading(FIRST, used % (USUAL_LARGEST + 1));
        CHECK_MOCK(meter_poll(&meter), "meter_poll returned false, but the package can be read.");
        expect_joules(&meter, (double)used / 1e6, remark);
    }
    mock_remove();
}

TEST(meter_counts, 4, "the meter adds up how far a counter has moved since the start")
{
    static const struct step steps[] = {
        {7500000, 2.5, "Count from the reading at the start, and keep fractions of a joule."},
        {7750000, 2.75, "Each poll adds only what is new since the poll before."},
        {7750000, 2.75, "A counter that has not moved has not wrapped."},
        {90005000000, 90000, "This reading needs more than 32 bits."},
    };
    check_steps(USUAL_LARGEST, 5000000, steps, sizeof steps / sizeof *steps);
    const uint64_t widest = (UINT64_C(1) << 62) - 1;
    const struct step last = {widest, 0.004864, "This reading has 19 digits."};
    check_steps(widest, widest - 4864, &last, 1);
    check_many_polls(50, 90000 * JOULE, 3000,
                     "Small steps must not be lost in a large total. Is it a float?");
    check_long_path();
}

TEST(meter_wraps, 6, "no energy is lost when a counter wraps, however often")
{
    static const struct step small[] = {
        {95 * JOULE, 5, "The counter has not wrapped yet."},
        {3 * JOULE, 13, "It has wrapped: count the way up to its largest value, and on from 0."},
        {80 * JOULE, 90, "The earlier wrap still counts."},
        {79 * JOULE, 189, "That is a second wrap. Each poll must look for one."},
        {0, 210, "A reading of 0 is a reading like any other."},
        {100 * JOULE - 1, 310, "The counter has not wrapped since the last poll."},
    };
    check_steps(100 * JOULE, 90 * JOULE, small, sizeof small / sizeof *small);

    static const struct step usual = {4 * JOULE, 11,
                                      "Read the largest value from the zone's file."};
    check_steps(USUAL_LARGEST, USUAL_LARGEST - 7 * JOULE, &usual, 1);
    check_many_polls(260, 0, USUAL_LARGEST - JOULE,
                     "The counter has wrapped at nearly every poll.");
}

static void check_linked_zone(void)
{
    struct meter meter;
    char link[FILENAME_MAX];
    mock_create();
    mock_zone("device", "package-0", 100 * JOULE, 0);
    snprintf(link, sizeof link, "%s/%s", mock_root, FIRST);
    CHECK_MOCK(symlink("device", link) == 0, "The test cannot make %s.", link);
    check_trying("metering one package, whose zone is a symbolic link to a folder, as in Linux");
    expect_start(&meter);
    mock_reading(FIRST, 3 * JOULE);
    expect_poll(&meter, 3, "The counter has gone up by that much.");
    mock_remove();
}

static void check_all_zones(void)
{
    struct meter meter;
    char zones[MOST_ZONES + 1][32];
    char long_name[300] = "package";
    memset(long_name + strlen(long_name), '-', 280);
    mock_create();
    for (int i = 0; i <= MOST_ZONES; i++) {
        snprintf(zones[i], sizeof zones[i], "intel-rapl:%d", i);
        mock_zone(zones[i],
                  i == 3   ? "package"
                  : i == 4 ? long_name
                           : "package-0-die-1",
                  100 * JOULE, 0);
    }
    check_trying("metering zones 0 to %d, whose names have up to %zu characters and all start with "
                 "\"package\".\n  Zone N has used N + 1 J",
                 MOST_ZONES, strlen(long_name));
    expect_start(&meter);
    for (int i = 0; i <= MOST_ZONES; i++)
        mock_reading(zones[i], (uint64_t)(i + 1) * JOULE);
    expect_poll(&meter, MOST_ZONES * (MOST_ZONES + 1) / 2.0,
                "Count every package from zone 0 to zone MOST_ZONES - 1, and none beyond.");
    mock_remove();
}

TEST(meter_packages, 4, "every package is counted once, and nothing else")
{
    static const char *const others[][2] = {
        {"intel-rapl:0", "psys"},          {"intel-rapl:2", "dram"},
        {"intel-rapl:3", "subpackage-0"},  {"intel-rapl:4", "packag"},
        {"intel-rapl:1:0", "core"},        {"intel-rapl:1:1", "package-0"},
        {"intel-rapl-mmio:0", "package-0"}};
    static const char last[] = "intel-rapl:15";
    struct meter meter;
    struct meter later;
    mock_create();
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        mock_zone(others[i][0], others[i][1], USUAL_LARGEST, 0);
    mock_zone(SECOND, "package-0", 100 * JOULE, 10 * JOULE);
    mock_zone(last, "package-1", 70 * JOULE, 60 * JOULE);
    check_trying("starting a meter where zone 0 is psys, and the packages are zones 1 and 15");
    expect_start(&meter);

    check_trying("polling after the packages in zones 1 and 15 used 30 J and 15 J, and the second "
                 "wrapped");
    mock_reading(SECOND, 40 * JOULE);
    mock_reading(last, 5 * JOULE);
    expect_poll(&meter, 45, "Each package has its own last reading and its own largest value.");

    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        check_trying("polling after only %s, named %s, has moved", others[i][0], others[i][1]);
        mock_reading(others[i][0], 1000 * JOULE);
        expect_poll(&meter, 45, "That zone is not one of the packages: see meter.h.");
    }

    check_trying("starting a second meter, then polling both after 2 J more");
    expect_start(&later);
    mock_reading(SECOND, 42 * JOULE);
    expect_poll(&later, 2, "Keep all of a meter's state in its struct.");
    expect_poll(&meter, 47, "Keep all of a meter's state in its struct.");

    check_trying(
        "starting a meter on another folder, whose name has a %% in it, then polling both");
    char other[FILENAME_MAX];
    snprintf(other, sizeof other, "%s/100%%s other", mock_root);
    mock_text("100%s other", "name", "");
    mock_zone("100%s other/intel-rapl:1", "package-0", 9 * JOULE, 8 * JOULE);
    CHECK_MOCK(meter_start(&later, other), "meter_start returned false, but there is a package.");
    mock_reading("100%s other/intel-rapl:1", 0);
    expect_poll(&meter, 47, "Each meter has a folder of its own.");
    expect_poll(&later, 1, "Each meter has a folder of its own.");
    mock_remove();

    check_all_zones();
    check_linked_zone();
}

static void expect_no_start(void)
{
    struct meter meter;
    const int before = open_files();
    CHECK_MOCK(!meter_start(&meter, mock_root),
               "meter_start returned true. Too little energy would pass for a measurement.");
    expect_closed("meter_start", before);
}

/* spoilt is what a file of package `bad` holds in place of a number, or NULL if it is missing. */
static void check_spoilt(int bad, const char *spoilt, const char *how, struct generator *numbers)
{
    const char *const zones[] = {FIRST, SECOND};
    const int good = 1 - bad;
    const int good_used = 1 + (int)generator_below(numbers, 70);
    const int bad_used = 1 + (int)generator_below(numbers, 70);
    struct meter meter;
    mock_create();
    mock_zone(zones[good], "package-0", 100 * JOULE, 10 * JOULE);
    mock_zone(zones[bad], "package-1", 100 * JOULE, 20 * JOULE);
    check_trying("starting a meter on two packages");
    expect_start(&meter);

    check_trying("polling two packages while %s/energy_uj is %s", zones[bad], how);
    mock_reading(zones[good], (10 + good_used) * JOULE);
    mock_text(zones[bad], "energy_uj", spoilt);
    const int before = open_files();
    CHECK_MOCK(!meter_poll(&meter), "meter_poll returned true. Did you check that a number came?");
    expect_closed("meter_poll", before);
    check_trying("starting a meter on two packages while %s/energy_uj is %s", zones[bad], how);
    expect_no_start();

    check_trying("polling after a poll that failed, when the packages have used %d J and %d J",
                 good_used, bad_used);
    mock_reading(zones[bad], (20 + bad_used) * JOULE);
    expect_poll(&meter, good_used + bad_used,
                "A poll that fails must neither lose energy nor count it twice.");

    check_trying("starting a meter on two packages while %s/max_energy_range_uj is %s", zones[bad],
                 how);
    mock_text(zones[bad], "max_energy_range_uj", spoilt);
    expect_no_start();
    mock_remove();
}

TEST(meter_refuses, 2, "a counter that cannot be read is reported, not taken for 0")
{
    struct generator numbers = {check_seed()};
    for (int bad = 1; bad >= 0; bad--) {
        check_spoilt(bad, NULL, "missing", &numbers);
        check_spoilt(bad, "", "empty", &numbers);
        check_spoilt(bad, "unknown\n", "a word", &numbers);
    }

    mock_create();
    check_trying("starting a meter on a folder whose only zone is psys");
    mock_zone(FIRST, "psys", USUAL_LARGEST, 0);
    expect_no_start();
    check_trying("starting a meter on a folder whose only zone has an empty file for its name");
    mock_text(FIRST, "name", "");
    expect_no_start();
    mock_remove();
    check_trying("starting a meter on a folder that does not exist");
    expect_no_start();
}

/* meter.h does not say what happens without memory, so a round may end the program. A missing file
 * may not, as meter_refuses checks. */
TEST(meter_failed_calls, 4, "a file that does not open gives false, and no energy is lost")
{
    struct meter meter;
    mock_create();
    check_trying("starting a meter on one package, with each call failing in turn");
    failures_allow_exit();
    while (failures_next()) {
        mock_zone(SECOND, "package-0", 100 * JOULE, 90 * JOULE);
        memset(&meter, 0x5a, sizeof meter);
        const bool started = meter_start(&meter, mock_root);
        CHECK_MOCK(failures_stop() || started,
                   "meter_start returned false, though no call failed.");
        mock_reading(SECOND, 3 * JOULE);
        if (started)
            expect_poll(&meter, 13,
                        "meter_start returned true. Did it read both of the package's numbers?");
    }

    check_trying("polling two packages, with each call failing in turn");
    mock_zone(FIRST, "package-1", 100 * JOULE, 10 * JOULE);
    mock_reading(SECOND, 90 * JOULE);
    expect_start(&meter);
    mock_reading(FIRST, 17 * JOULE);
    mock_reading(SECOND, 3 * JOULE);
    failures_allow_exit();
    while (failures_next()) {
        const bool polled = meter_poll(&meter);
        CHECK_MOCK(failures_stop() || polled, "meter_poll returned false, though no call failed.");
        if (polled)
            expect_joules(&meter, 20, "meter_poll returned true. Did it read every counter?");
        expect_poll(&meter, 20, "A poll that fails must neither lose energy nor count it twice.");
    }
    mock_remove();
}
