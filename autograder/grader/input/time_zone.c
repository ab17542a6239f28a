/* The course's time zone, as the C library knows it. */
#include "time_zone.h"

#include <string.h>

/* The C library takes a name that it does not know for UTC, so the zone's file is looked for. */
bool time_zone_use(const char *name)
{
    const char *folder = getenv("TZDIR");
    AUTO_FREE char *path =
        text_format("%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo", name);
    AUTO_TEXT contents = {0};
    const bool known = strcmp(name, "UTC") == 0 ||
                       (*name != '/' && !strstr(name, "..") && text_add_file(&contents, path) &&
                        text_starts_with(text_string(&contents), "TZif"));
    if (known) {
        setenv("TZ", name, 1);
        tzset();
    }
    return known;
}

static long offset_at(time_t instant)
{
    struct tm local;
    return localtime_r(&instant, &local) ? local.tm_gmtoff : 0;
}

/* The zone's offset is that of the day before or of the day after. */
int time_zone_find_instants(time_t shown, time_t *first, time_t *last)
{
    const long before = offset_at(shown - DAY);
    const long after = offset_at(shown + DAY);
    const bool fits_before = offset_at(shown - before) == before;
    const bool fits_after = after != before && offset_at(shown - after) == after;
    *first = shown - (fits_before || !fits_after ? before : after);
    *last = shown - (fits_after ? after : before);
    return fits_before + fits_after;
}

time_t time_zone_days_later(time_t instant, long days)
{
    time_t first;
    time_t last;
    time_zone_find_instants(instant + offset_at(instant) + days * DAY, &first, &last);
    return days == 0 ? instant : last;
}

void time_zone_add_instant(struct text *text, time_t instant)
{
    struct tm local;
    char shown[64];
    strftime(shown, sizeof shown, "%Y-%m-%d %H:%M %Z", localtime_r(&instant, &local));
    text_add(text, shown);
}
