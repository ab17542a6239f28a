/* Task 4 on seeded mock folders. The test knows the energy, and derives the readings from it. */
#include "generator.h"
#include "tests/mock.h"

TASK(4);
CHECKER(plain);

enum {
    POLLS = 12
};

struct zone {
    char path[32];
    bool present;
    bool package;
    uint64_t largest;
    uint64_t reading;
};

static struct zone seeded_zone(struct generator *numbers, int index, bool needed)
{
    struct zone zone = {0};
    snprintf(zone.path, sizeof zone.path, "intel-rapl:%d", index);
    zone.present = needed || generator_below(numbers, 4) == 0;
    zone.package = needed || generator_below(numbers, 2) == 0;
    zone.largest = JOULE + generator_next(numbers) % USUAL_LARGEST;
    zone.reading = generator_next(numbers) % zone.largest;
    if (zone.present)
        mock_zone(zone.path, zone.package ? "package-3" : "psys", zone.largest, zone.reading);
    return zone;
}

TEST(seeded_meter, 20, "the meter is right for any zones, through many wraps")
{
    struct generator numbers = {check_seed()};
    for (int round = 0; round < 4; round++) {
        check_trying("metering seeded folder %d", round);
        mock_create();
        const int needed = (int)generator_below(&numbers, MOST_ZONES);
        struct zone zones[MOST_ZONES];
        for (int i = 0; i < MOST_ZONES; i++)
            zones[i] = seeded_zone(&numbers, i, i == needed);

        struct meter meter;
        expect_start(&meter);
        uint64_t total = 0;
        for (int poll = 0; poll < POLLS; poll++) {
            for (struct zone *zone = zones; zone < zones + MOST_ZONES; zone++) {
                if (!zone->present || generator_below(&numbers, 5) == 0)
                    continue;
                const uint64_t used = generator_next(&numbers) % zone->largest;
                zone->reading = (zone->reading + used) % (zone->largest + 1);
                total += zone->package ? used : 0;
                mock_reading(zone->path, zone->reading);
            }
            expect_poll(&meter, (double)total / 1e6, "See meter.h.");
        }
        mock_remove();
    }
}
