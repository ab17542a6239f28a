/* Task 4: the meter on mock folders, whose counters the tests move by hand. */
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
    while (length < FILENAME_MAX / 2)
        length += snprintf(folder + length, sizeof folder - (size_t)length, "/.");
    check_trying("using a meter on a folder whose path has about %d characters", FILENAME_MAX / 2);
    CHECK_MOCK(
        meter_start(&meter, folder) && meter_poll(&meter),
        "meter_start or meter_poll returned false. Is there room for a path of FILENAME_MAX?");
    mock_remove();
}

TEST(meter_counts, 5, "the meter adds up how far a counter has moved since the start")
{
    static const struct step steps[] = {
        {7500000, 2.5, "Count from the reading at the start, and keep fractions of a joule."},
        {7750000, 2.75, "Each poll adds only what is new since the poll before."},
        {7750000, 2.75, "A counter that has not moved has not wrapped."},
        {90005000000, 90000, "This reading needs more than 32 bits."},
    };
    check_steps(USUAL_LARGEST, 5000000, steps, sizeof steps / sizeof *steps);
    check_long_path();
}

TEST(meter_wraps, 8, "no energy is lost when a counter wraps, however often")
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
}

TEST(meter_packages, 4, "every package is counted once, and nothing else")
{
    static const char *const others[][2] = {{"intel-rapl:0", "psys"},
                                            {"intel-rapl:2", "dram"},
                                            {"intel-rapl:1:0", "core"},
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
    mock_remove();
}

static void expect_no_start(void)
{
    struct meter meter;
    const int before = open_files();
    CHECK_MOCK(!meter_start(&meter, mock_root),
               "meter_start returned true. Too little energy would pass for a measurement.");
    CHECK_MOCK(open_files() == before, "meter_start left a file open.");
}

/* spoilt is what a file holds in place of a number, or NULL if it is missing. */
static void check_spoilt(const char *spoilt, const char *how, struct generator *numbers)
{
    const int first_used = 1 + (int)generator_below(numbers, 70);
    const int second_used = 1 + (int)generator_below(numbers, 70);
    struct meter meter;
    mock_create();
    mock_zone(FIRST, "package-0", 100 * JOULE, 10 * JOULE);
    mock_zone(SECOND, "package-1", 100 * JOULE, 20 * JOULE);
    check_trying("starting a meter on two packages");
    expect_start(&meter);

    check_trying("polling while the second package's energy_uj is %s", how);
    mock_reading(FIRST, (10 + first_used) * JOULE);
    mock_text(SECOND, "energy_uj", spoilt);
    const int before = open_files();
    CHECK_MOCK(!meter_poll(&meter), "meter_poll returned true. Did you check that a number came?");
    CHECK_MOCK(open_files() == before, "meter_poll left a file open.");
    check_trying("starting a meter while the second package's energy_uj is %s", how);
    expect_no_start();

    check_trying("polling after a poll that failed, when the packages have used %d J and %d J",
                 first_used, second_used);
    mock_reading(SECOND, (20 + second_used) * JOULE);
    expect_poll(&meter, first_used + second_used,
                "A poll that fails must neither lose energy nor count it twice.");

    check_trying("starting a meter while the first package's max_energy_range_uj is %s", how);
    mock_text(FIRST, "max_energy_range_uj", spoilt);
    expect_no_start();
    mock_remove();
}

TEST(meter_refuses, 3, "a counter that cannot be read is reported, not taken for 0")
{
    struct generator numbers = {check_seed()};
    check_spoilt(NULL, "missing", &numbers);
    check_spoilt("", "empty", &numbers);
    check_spoilt("unknown\n", "a word", &numbers);

    mock_create();
    check_trying("starting a meter on a folder whose only zone is psys");
    mock_zone(FIRST, "psys", USUAL_LARGEST, 0);
    expect_no_start();
    mock_remove();
    check_trying("starting a meter on a folder that does not exist");
    expect_no_start();
}
