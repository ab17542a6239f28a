/* Dates and times. A date's three parts are tried in each order that people use, and must give just
 * one day of the calendar. */
#include "moments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define EXAMPLE "; write it as 2026-10-31 22:00"
#define UNREADABLE "is not a date that labkit can read" EXAMPLE

enum {
    FIRST_YEAR = 2000,
    LAST_YEAR = 2099
};

struct part {
    int value;
    int digits; /* 0 for a month's name. */
};

struct reader {
    const char *at;
    struct moment *moment;
    struct part parts[3];
    int part_count;
    int weekday; /* From 1 for Sunday, or 0. */
};

static struct part read_digits(struct reader *reader)
{
    struct part part = {0};
    for (; isdigit((unsigned char)*reader->at); reader->at++)
        part.value = ++part.digits <= 6 ? 10 * part.value + (*reader->at - '0') : part.value;
    return part;
}

static bool take_word(struct reader *reader, const char *word)
{
    const char *start = reader->at + strspn(reader->at, " ");
    if (strncasecmp(start, word, strlen(word)) != 0 || isalpha((unsigned char)start[strlen(word)]))
        return false;
    reader->at = start + strlen(word);
    return true;
}

/* Three letters or more of one of the names. Returns its number, from 1, or 0. */
static int take_name(struct reader *reader, const char *const *names)
{
    size_t length = 0;
    while (isalpha((unsigned char)reader->at[length]))
        length++;
    for (int i = 0; names[i] && length >= 3; i++) {
        if (strncasecmp(reader->at, names[i], length) == 0) {
            reader->at += length;
            return i + 1;
        }
    }
    return 0;
}

static bool read_sixtieths(struct reader *reader, int *value)
{
    reader->at++;
    const struct part part = read_digits(reader);
    *value = part.value;
    return part.digits == 2 && part.value < MINUTE;
}

/* 1 for the morning, 2 for the afternoon, or 0. */
static int take_half_of_day(struct reader *reader)
{
    if (take_word(reader, "am") || take_word(reader, "a.m."))
        return 1;
    return take_word(reader, "pm") || take_word(reader, "p.m.") ? 2 : 0;
}

static bool read_offset(struct reader *reader)
{
    struct moment *moment = reader->moment;
    moment->has_offset =
        take_word(reader, "Z") || take_word(reader, "UTC") || take_word(reader, "GMT");
    const char *sign = reader->at + strspn(reader->at, " ");
    if ((*sign != '+' && *sign != '-') || !isdigit((unsigned char)sign[1]))
        return true;
    reader->at = sign + 1;
    const struct part part = read_digits(reader);
    const int hours = part.digits == 4 ? part.value / 100 : part.value;
    int minutes = part.digits == 4 ? part.value % 100 : 0;
    if (part.digits <= 2 && *reader->at == ':' && !read_sixtieths(reader, &minutes))
        return false;
    if ((part.digits > 2 && part.digits != 4) || hours > 14 || minutes >= MINUTE)
        return false;
    moment->offset = (*sign == '-' ? -1 : 1) * (hours * HOUR + minutes * MINUTE);
    moment->has_offset = true;
    take_word(reader, "UTC");
    return true;
}

static bool read_time(struct reader *reader, struct part hour)
{
    struct moment *moment = reader->moment;
    if (moment->has_time || hour.digits > 2 ||
        (*reader->at == ':' && !read_sixtieths(reader, &moment->minute)))
        return false;
    moment->has_time = true;
    moment->has_seconds = *reader->at == ':';
    if (moment->has_seconds && !read_sixtieths(reader, &moment->second))
        return false;
    if (moment->has_seconds && *reader->at == '.')
        reader->at += 1 + strspn(reader->at + 1, "0123456789");
    const int half = take_half_of_day(reader);
    moment->hour = half ? hour.value % 12 + 12 * (half - 1) : hour.value;
    return (half ? hour.value >= 1 && hour.value <= 12 : hour.value < 24) && read_offset(reader);
}

static bool add_part(struct reader *reader, struct part part)
{
    if (reader->part_count == 3)
        return false;
    reader->parts[reader->part_count++] = part;
    return true;
}

static bool read_piece(struct reader *reader)
{
    static const char *const months[] = {"January",  "February", "March",  "April",     "May",
                                         "June",     "July",     "August", "September", "October",
                                         "November", "December", NULL};
    static const char *const days[] = {"Sunday",   "Monday", "Tuesday",  "Wednesday",
                                       "Thursday", "Friday", "Saturday", NULL};
    static const char *const fillers[] = {"T", "at", "of", "st", "nd", "rd", "th"};
    if (isdigit((unsigned char)*reader->at)) {
        /* "Oct 31 11.05 pm" is not five o'clock in 2011. */
        const bool follows_dot = reader->part_count > 0 && reader->at[-1] == '.';
        const struct part part = read_digits(reader);
        struct reader ahead = *reader;
        if (*reader->at == ':' || take_half_of_day(&ahead))
            return !follows_dot && read_time(reader, part);
        return add_part(reader, part);
    }
    if (strchr(" \t,./-", *reader->at))
        return *reader->at++;
    for (size_t i = 0; i < sizeof fillers / sizeof *fillers; i++)
        if (take_word(reader, fillers[i]))
            return true;
    const int month = take_name(reader, months);
    if (month > 0)
        return add_part(reader, (struct part){month, 0});
    return reader->weekday == 0 && (reader->weekday = take_name(reader, days)) > 0;
}

static struct tm calendar_of(const struct moment *moment)
{
    return (struct tm){.tm_year = moment->year - 1900,
                       .tm_mon = moment->month - 1,
                       .tm_mday = moment->day,
                       .tm_hour = moment->hour,
                       .tm_min = moment->minute,
                       .tm_sec = moment->second};
}

/* Returns the day of the week, from 1, or 0 if the parts make no date in that order. */
static int try_order(const struct reader *reader, const int order[3], struct moment *date)
{
    const struct part year = reader->parts[order[0]];
    const struct part month = reader->parts[order[1]];
    const struct part day = reader->parts[order[2]];
    date->year = year.value + (year.digits == 2 ? FIRST_YEAR : 0);
    date->month = month.value;
    date->day = day.value;
    if (date->year < FIRST_YEAR || date->year > LAST_YEAR || month.digits > 2 || day.digits < 1 ||
        day.digits > 2)
        return 0;
    struct tm calendar = calendar_of(date);
    timegm(&calendar);
    return calendar.tm_mday == date->day && calendar.tm_mon == date->month - 1
               ? calendar.tm_wday + 1
               : 0;
}

const char *moment_read(const char *typed, struct moment *moment)
{
    /* Where the year, the month and the day stand. */
    static const int orders[][3] = {{0, 1, 2}, {2, 1, 0}, {2, 0, 1}};
    *moment = (struct moment){0};
    struct reader reader = {.at = typed, .moment = moment};
    while (*reader.at)
        if (!read_piece(&reader))
            return UNREADABLE;
    if (reader.part_count < 3)
        return "needs a year, a month and a day" EXAMPLE;

    int weekday = 0;
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        struct moment date = *moment;
        const int day = try_order(&reader, orders[i], &date);
        if (day == 0)
            continue;
        if (weekday > 0 &&
            (date.year != moment->year || date.month != moment->month || date.day != moment->day))
            return "can be read as two different days" EXAMPLE;
        weekday = day;
        *moment = date;
    }
    if (weekday == 0)
        return "is no day of the calendar from 2000 to 2099";
    return reader.weekday > 0 && reader.weekday != weekday ? "names the wrong day of the week"
                                                           : NULL;
}

void moment_add(struct text *text, const struct moment *moment)
{
    text_printf(text, "%d-%02d-%02d", moment->year, moment->month, moment->day);
    if (moment->has_time)
        text_printf(text, " %02d:%02d", moment->hour, moment->minute);
    if (moment->has_seconds)
        text_printf(text, ":%02d", moment->second);
    if (moment->has_offset)
        text_printf(text, " %c%02d:%02d", moment->offset < 0 ? '-' : '+',
                    abs(moment->offset) / HOUR, abs(moment->offset) % HOUR / MINUTE);
}

struct moment moment_as_deadline(struct moment moment)
{
    if (!moment.has_time) {
        moment.hour = 23;
        moment.minute = 59;
    }
    if (!moment.has_seconds)
        moment.second = 59;
    return moment;
}

/* The C library takes a name that it does not know for UTC, so the zone's file is looked for. */
bool moments_use_zone(const char *name)
{
    const char *folder = getenv("TZDIR");
    char *path = text_format("%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo", name);
    struct text contents = {0};
    const bool known = strcmp(name, "UTC") == 0 ||
                       (*name != '/' && !strstr(name, "..") && text_add_file(&contents, path) &&
                        text_starts_with(text_string(&contents), "TZif"));
    if (known) {
        setenv("TZ", name, 1);
        tzset();
    }
    text_free(&contents);
    free(path);
    return known;
}

static long offset_at(time_t instant)
{
    struct tm local;
    return localtime_r(&instant, &local) ? local.tm_gmtoff : 0;
}

/* The zone's offset is that of the day before or of the day after. Returns how many of the two fit.
 */
static int find_instants(time_t shown, time_t *first, time_t *last)
{
    const long before = offset_at(shown - DAY);
    const long after = offset_at(shown + DAY);
    const bool fits_before = offset_at(shown - before) == before;
    const bool fits_after = after != before && offset_at(shown - after) == after;
    *first = shown - (fits_before || !fits_after ? before : after);
    *last = shown - (fits_after ? after : before);
    return fits_before + fits_after;
}

const char *moment_resolve(const struct moment *moment, time_t *instant)
{
    struct tm calendar = calendar_of(moment);
    const time_t shown = timegm(&calendar);
    if (moment->has_offset) {
        *instant = shown - moment->offset;
        return NULL;
    }
    time_t last;
    const int count = find_instants(shown, instant, &last);
    return count == 0   ? "does not exist: the clocks skip it"
           : count == 2 ? "comes twice, as the clocks go back; add the offset, as in 01:30 -04:00"
                        : NULL;
}

time_t moments_days_later(time_t instant, long days)
{
    time_t first;
    time_t last;
    find_instants(instant + offset_at(instant) + days * DAY, &first, &last);
    return days == 0 ? instant : last;
}

void moments_add_instant(struct text *text, time_t instant)
{
    struct tm local;
    char shown[64];
    strftime(shown, sizeof shown, "%Y-%m-%d %H:%M %Z", localtime_r(&instant, &local));
    text_add(text, shown);
}
