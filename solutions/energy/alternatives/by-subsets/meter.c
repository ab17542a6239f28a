/* A meter that lists the folder, wraps by a remainder, and polls all counters or none. */
#include "meter.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 63
};

static bool read_line(const struct meter *meter, int zone, const char *name, char *line)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/intel-rapl:%d/%s", meter->folder, zone, name);
    const int file = open(path, O_RDONLY);
    if (file < 0)
        return false;
    const ssize_t length = read(file, line, LONGEST_LINE);
    close(file);
    line[length > 0 ? length : 0] = '\0';
    return length > 0;
}

static bool read_number(const struct meter *meter, int zone, const char *name, uint64_t *number)
{
    char line[LONGEST_LINE + 1];
    char *end;
    if (!read_line(meter, zone, name, line))
        return false;
    *number = strtoull(line, &end, 10);
    return end != line;
}

bool meter_start(struct meter *meter, const char *folder)
{
    memset(meter, 0, sizeof *meter);
    meter->folder = folder;
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    bool readable = true;
    for (const struct dirent *entry; readable && (entry = readdir(listing));) {
        struct counter counter = {0};
        char line[LONGEST_LINE + 1];
        char more;
        if (sscanf(entry->d_name, "intel-rapl:%d%c", &counter.zone, &more) != 1 ||
            counter.zone >= MOST_ZONES || !read_line(meter, counter.zone, "name", line) ||
            strstr(line, "package") != line)
            continue;
        readable = read_number(meter, counter.zone, "energy_uj", &counter.last) &&
                   read_number(meter, counter.zone, "max_energy_range_uj", &counter.largest);
        meter->counters[meter->count++] = counter;
    }
    closedir(listing);
    return readable && meter->count > 0;
}

bool meter_poll(struct meter *meter)
{
    struct meter next = *meter;
    for (int i = 0; i < meter->count; i++) {
        struct counter *counter = &next.counters[i];
        if (!read_number(meter, counter->zone, "energy_uj", &counter->last))
            return false;
        const uint64_t values = counter->largest + 1;
        next.microjoules += (counter->last + values - meter->counters[i].last) % values;
    }
    *meter = next;
    return true;
}

double meter_joules(const struct meter *meter)
{
    return 1e-6 * (double)meter->microjoules;
}
