/* An energy meter on the processor's RAPL counters. */
#include "meter.h"

#include <inttypes.h>
#include <string.h>

static FILE *open_in_zone(const char *folder, int zone, const char *name)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/intel-rapl:%d/%s", folder, zone, name);
    return fopen(path, "r");
}

static bool read_number(const char *folder, int zone, const char *name, uint64_t *number)
{
    FILE *file = open_in_zone(folder, zone, name);
    if (!file)
        return false;
    const bool found = fscanf(file, "%" SCNu64, number) == 1;
    fclose(file);
    return found;
}

static bool is_package(const char *folder, int zone)
{
    FILE *file = open_in_zone(folder, zone, "name");
    if (!file)
        return false;
    char start[sizeof "package"];
    const bool found = fgets(start, sizeof start, file) && strcmp(start, "package") == 0;
    fclose(file);
    return found;
}

bool meter_start(struct meter *meter, const char *folder)
{
    *meter = (struct meter){.folder = folder};
    for (int zone = 0; zone < MOST_ZONES; zone++) {
        if (!is_package(folder, zone))
            continue;
        struct counter *counter = &meter->counters[meter->count++];
        counter->zone = zone;
        if (!read_number(folder, zone, "max_energy_range_uj", &counter->largest) ||
            !read_number(folder, zone, "energy_uj", &counter->last))
            return false;
    }
    return meter->count > 0;
}

bool meter_poll(struct meter *meter)
{
    for (int i = 0; i < meter->count; i++) {
        struct counter *counter = &meter->counters[i];
        uint64_t now;
        if (!read_number(meter->folder, counter->zone, "energy_uj", &now))
            return false;
        /* The counter wraps at its own largest value, so unsigned subtraction does not undo it. */
        if (now < counter->last)
            meter->microjoules += counter->largest - counter->last + now;
        else
            meter->microjoules += now - counter->last;
        counter->last = now;
    }
    return true;
}

double meter_joules(const struct meter *meter)
{
    return (double)meter->microjoules / 1e6;
}
