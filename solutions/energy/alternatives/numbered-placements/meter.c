/* An energy meter on the processor's RAPL counters. A poll changes nothing unless it reads all. */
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
    int found = fscanf(file, "%" SCNu64, number);
    fclose(file);
    return found == 1;
}

static bool is_package(const char *folder, int zone)
{
    FILE *file = open_in_zone(folder, zone, "name");
    if (!file)
        return false;
    char name[32];
    bool package = fgets(name, sizeof name, file) && strncmp(name, "package", 7) == 0;
    fclose(file);
    return package;
}

bool meter_start(struct meter *meter, const char *folder)
{
    *meter = (struct meter){.folder = folder};
    for (int zone = 0; zone < MOST_ZONES; zone++) {
        if (!is_package(folder, zone))
            continue;
        struct counter *counter = &meter->counters[meter->count++];
        counter->zone = zone;
        if (!read_number(folder, zone, "max_energy_range_uj", &counter->largest))
            return false;
        if (!read_number(folder, zone, "energy_uj", &counter->last))
            return false;
    }
    return meter->count > 0;
}

bool meter_poll(struct meter *meter)
{
    uint64_t now[MOST_ZONES];
    for (int i = 0; i < meter->count; i++)
        if (!read_number(meter->folder, meter->counters[i].zone, "energy_uj", &now[i]))
            return false;
    for (int i = 0; i < meter->count; i++) {
        struct counter *counter = &meter->counters[i];
        if (now[i] >= counter->last)
            meter->microjoules += now[i] - counter->last;
        else
            meter->microjoules += counter->largest - counter->last + now[i];
        counter->last = now[i];
    }
    return true;
}

double meter_joules(const struct meter *meter)
{
    return (double)meter->microjoules / 1e6;
}
