/* Task 4 on seeded mock folders. The test knows the energy, and derives the readings from it. */
#include "generator.h"
#include "tests/mock.h"

TASK(4);
CHECKER(plain);

enum {
    ROUNDS = 4,
    POLLS = 12
};

struct zone {
    char path[32];
    bool present;
    bool package;
    uint64_t largest;
    uint64_t reading;
};

static void add_zone(struct zone *zones, int index, bool package, uint64_t largest,
                     uint64_t reading)
{
    struct zone *zone = &zones[index];
    *zone =
        (struct zone){.present = true, .package = package, .largest = largest, .reading = reading};
    snprintf(zone->path, sizeof zone->path, "intel-rapl:%d", index);
    char name[32];
    snprintf(name, sizeof name, "package-%d", index);
    mock_zone(zone->path, package ? name : "psys", largest, reading);
}

static void add_seeded_zone(struct zone *zones, int index, bool package, struct generator *numbers)
{
    const uint64_t largest = JOULE + generator_next(numbers) % USUAL_LARGEST;
    add_zone(zones, index, package, largest, generator_next(numbers) % largest);
}

/* Between two polls, each counter goes up by less than its largest value over `divisor`. One in
 * `rests` stays as it is, unless that is 0. */
static void check_polls(struct zone *zones, uint64_t divisor, int rests, struct generator *numbers)
{
    struct meter meter;
    expect_start(&meter);
    uint64_t total = 0;
    for (int poll = 1; poll <= POLLS; poll++) {
        for (int i = 0; i < MOST_ZONES; i++) {
            struct zone *zone = &zones[i];
            if (!zone->present || (rests > 0 && (poll + i) % rests == 0))
                continue;
            const uint64_t used = 1 + generator_next(numbers) % (zone->largest / divisor - 1);
            zone->reading = (zone->reading + used) % (zone->largest + 1);
            total += zone->package ? used : 0;
            mock_reading(zone->path, zone->reading);
        }
        expect_poll(&meter, (double)total / 1e6, "See meter.h.");
    }
    mock_remove();
}

TEST(meter_counts, 4, "the meter adds up any moves of a counter that does not wrap")
{
    struct generator numbers = {check_seed()};
    struct zone zones[MOST_ZONES] = {0};
    check_trying("metering one package, whose counter does not wrap");
    mock_create();
    add_zone(zones, 0, true, USUAL_LARGEST, generator_next(&numbers) % (USUAL_LARGEST / 2));
    check_polls(zones, 2 * (uint64_t)POLLS, 5, &numbers);
}

TEST(meter_wraps, 6, "no energy is lost when a counter wraps, whatever its largest value")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        struct zone zones[MOST_ZONES] = {0};
        check_trying("metering one package in seeded folder %d", round);
        mock_create();
        add_seeded_zone(zones, 0, true, &numbers);
        check_polls(zones, 1, 0, &numbers);
    }
}

TEST(meter_packages, 4, "the packages among any zones are counted, and nothing else")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < ROUNDS; round++) {
        struct zone zones[MOST_ZONES] = {0};
        check_trying("metering the zones of seeded folder %d", round);
        mock_create();
        /* Each round is sure of a package in another part of the zones. */
        const int part = MOST_ZONES / ROUNDS;
        const int needed = round * part + (int)generator_below(&numbers, part);
        for (int i = 0; i < MOST_ZONES; i++)
            if (i == needed || generator_below(&numbers, 4) == 0)
                add_seeded_zone(zones, i, i == needed || generator_below(&numbers, 2), &numbers);
        check_polls(zones, 1, 5, &numbers);
    }
}
