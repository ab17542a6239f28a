/* Dates and times, against strftime and localtime. */
#include "properties.h"

#include "grader/input/dates.h"

enum {
    START_OF_2001 = 978307200,
    DAYS = 98 * 365
};

static time_t any_instant(void)
{
    return START_OF_2001 + (time_t)below(DAYS) * DAY + below(DAY);
}

static void spell(char *typed, size_t room, const char *form, const struct tm *calendar)
{
    EXPECT(strftime(typed, room, form, calendar) > 0, "%s", form);
}

void dates_spelled(void)
{
    static const char *const dates[] = {"%Y-%m-%d",          "%Y/%-m/%-d",    "%-d %B %Y",
                                        "%b %-d, %Y",        "%A, %d %B %Y,", "%a %d-%b-%Y",
                                        "%-dth of %^B %Y at"};
    static const char *const times[] = {" %H:%M:%S %z", "T%H:%M:%S.250%z", " %-I:%M:%S %p %z",
                                        "  %I:%M:%S%P GMT%z"};
    const time_t instant = any_instant();
    const long offset = (below(105) - 48) * 15L * MINUTE;
    struct tm calendar;
    gmtime_r(&(time_t){instant + offset}, &calendar);
    calendar.tm_gmtoff = offset;
    const int day = below(COUNT(dates));
    const int time = below(COUNT(times));
    char *form = text_format("%s%s", dates[day], times[time == 1 && day > 0 ? 0 : time]);
    char typed[100];
    spell(typed, sizeof typed, form, &calendar);
    free(form);

    struct date date;
    time_t found;
    EXPECT(!date_read(typed, &date) && !date_resolve(&date, &found), "%s", typed);
    EXPECT(found == instant, "%s", typed);
}

void dates_ambiguous(void)
{
    static const char *const forms[] = {"%d/%m/%Y", "%m/%d/%Y", "%-d.%-m.%Y", "%m-%d-%Y %H:%M"};
    struct tm calendar;
    gmtime_r(&(time_t){any_instant()}, &calendar);
    char typed[100];
    spell(typed, sizeof typed, ONE_OF(forms), &calendar);
    const int month = calendar.tm_mon + 1;
    struct date date;
    const char *why = date_read(typed, &date);
    if (calendar.tm_mday <= 12 && calendar.tm_mday != month)
        EXPECT(why && strstr(why, "two different days"), "%s", typed);
    else
        EXPECT(!why && date.fields.tm_mday == calendar.tm_mday && date.fields.tm_mon + 1 == month,
               "%s", typed);
}

static void show(char *shown, size_t room, time_t instant)
{
    struct tm local;
    spell(shown, room, "%F %T", localtime_r(&instant, &local));
}

/* The first instant within a year, to the hour, at which the zone's offset is another. */
static time_t next_change(time_t instant)
{
    struct tm start;
    struct tm later;
    localtime_r(&instant, &start);
    for (int step = DAY; step >= HOUR; step /= 24)
        for (int i = 0; i < 366 && localtime_r(&(time_t){instant + step}, &later)->tm_gmtoff ==
                                       start.tm_gmtoff;
             i++)
            instant += step;
    return instant;
}

void dates_in_zones(void)
{
    static const char *const zones[] = {"America/New_York", "Europe/Dublin", "Australia/Lord_Howe",
                                        "America/Santiago", "Asia/Kathmandu"};
    const char *zone = ONE_OF(zones);
    EXPECT(time_zone_use(zone), "%s", zone);
    const time_t instant = next_change(any_instant()) + below(6 * HOUR) - 3L * HOUR;
    char typed[100];
    char other[100];
    show(typed, sizeof typed, instant);
    int times_shown = 0;
    for (long shift = -2L * HOUR; shift <= 2L * HOUR; shift += HOUR / 2) {
        show(other, sizeof other, instant + shift);
        times_shown += strcmp(other, typed) == 0;
    }
    struct date date;
    time_t found;
    EXPECT(!date_read(typed, &date), "%s", typed);
    const char *why = date_resolve(&date, &found);
    EXPECT(times_shown == 1 ? !why && found == instant : why && strstr(why, "twice"), "%s in %s",
           typed, zone);
    show(other, sizeof other, time_zone_days_later(instant, 2));
    EXPECT(strcmp(strchr(other, ' '), strchr(typed, ' ')) == 0, "%s, %s in %s", typed, other, zone);
}

/* Whatever is accepted is a real day, and is stored in a form that reads the same. */
void dates_mutated(void)
{
    static const char *const samples[] = {
        "2026-10-31T22:00:05+05:30", "Saturday, 31 October 2026, 10:00 PM", "31/10/26 9am UTC"};
    char *typed = mutate(ONE_OF(samples));
    struct date first;
    if (!date_read(typed, &first)) {
        struct text stored = {0};
        date_add(&stored, &first);
        struct tm calendar = {0};
        EXPECT(strptime(stored.bytes, first.has_time ? "%F %R" : "%F", &calendar), "%s", typed);
        timegm(&calendar);
        EXPECT(calendar.tm_mday == first.fields.tm_mday, "%s", typed);
        struct date second;
        time_t before;
        time_t after;
        EXPECT(!date_read(stored.bytes, &second), "%s", typed);
        date_resolve(&first, &before);
        date_resolve(&second, &after);
        EXPECT(before == after, "%s", typed);
        text_free(&stored);
    }
    free(typed);
}
