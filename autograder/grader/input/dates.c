/* Reads dates with strptime, from tables of formats. ICU has the names of months and weekdays. */
#include "dates.h"

#include "lib/pattern.h"

#include <ctype.h>
#include <err.h>
#include <string.h>
#include <unicode/udat.h>
#include <unicode/ustring.h>

#define EXAMPLE "; write it as 2026-10-31 22:00"
#define DIGITS "0123456789"
#define SEPARATORS " \t,./-()"
#define ENGLISH_FILLERS "t at of st nd rd th"
#define OTHER_FILLERS "um uhr om uur à er de del às feira ore den kl d klo r v г в 年 月 日"

enum {
    TM_YEAR_2000 = 100,
    MAX_OFFSET_HOURS = 14,
    MIN_ABBREVIATION = 3,
    MIN_FOREIGN_WEEKDAY =
        5, /* "Sun 13 Mar" must not pass for Finnish, in which that is November. */
    MAX_WORD = 32
};

static const char unreadable[] = "is not a date that labkit can read" EXAMPLE;

static const char *const locales[] = {"en", "de", "de_AT", "nl", "fr", "es", "es_PE",
                                      "pt", "it", "sv",    "da", "nb", "fi", "pl",
                                      "cs", "ru", "tr",    "zh", "ja"};
static const char *const time_formats[] = {"%I:%M:%S %p", "%I:%M %p", "%I %p",
                                           "%H:%M:%S",    "%H:%M",    NULL};
static const char *const utc_formats[] = {" utc", " gmt", " z", NULL};
static const char *const day_formats[] = {
    "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%Y/%b/%d", "%d/%b/%Y", "%b/%d/%Y", "%y/%m/%d",
    "%d/%m/%y", "%m/%d/%y", "%y/%b/%d", "%d/%b/%y", "%b/%d/%y", NULL};

/* Where the first format that fits ends, or NULL. None may stop within a number or a word. */
static char *match(const char *text, const char *const *formats, struct tm *fields)
{
    for (; *formats; formats++) {
        struct tm found = {0};
        char *end = strptime(text, *formats, &found);
        if (end && !(isalpha((unsigned char)end[-1]) ? isalpha((unsigned char)*end)
                                                     : isdigit((unsigned char)*end))) {
            *fields = found;
            return end;
        }
    }
    return NULL;
}

/* Returns where it ends. %z alone would refuse "UTC+1". */
static char *read_offset(char *text, struct date *date)
{
    struct tm size;
    char *end = match(text, utc_formats, &size);
    date->has_offset = end != NULL;
    text = end ? end : text;
    const char *sign = text + strspn(text, " ");
    const size_t digits = *sign == '+' || *sign == '-' ? strspn(sign + 1, DIGITS) : 0;
    end = digits > 0
              ? match(sign + 1, (const char *[]){digits == 4 ? "%H%M" : "%H:%M", "%H", NULL}, &size)
              : NULL;
    if (!end || size.tm_hour > MAX_OFFSET_HOURS)
        return text;
    date->has_offset = true;
    date->offset = (*sign == '-' ? -1L : 1L) * (size.tm_hour * HOUR + size.tm_min * MINUTE);
    return (text = strptime(end, " utc", &size)) ? text : end;
}

/* Reads the time of day, wherever it stands, and blanks it out. */
static void take_time(char *text, struct date *date)
{
    /* strptime knows neither "p.m." nor parts of a second, and would take 22:3 for 22:03. */
    char *dotted = strstr(text, ".m.");
    if (dotted) {
        memset(dotted, ' ', strlen(".m."));
        *dotted = 'm';
    }
    for (char *colon = text; (colon = strchr(colon, ':')); colon++) {
        if (strspn(colon + 1, DIGITS) != 2)
            return;
        if (colon - text >= 3 && colon[-3] == ':' && colon[3] == '.')
            memset(colon + 3, ' ', 1 + strspn(colon + 4, DIGITS));
    }
    for (char *at = text; (at = strpbrk(at, DIGITS)); at += strspn(at, DIGITS)) {
        /* "Oct 31 11.05 pm" is not five o'clock in 2011. */
        char *end = at > text && at[-1] == '.' ? NULL : match(at, time_formats, &date->fields);
        if (end && date->fields.tm_sec < MINUTE) {
            date->has_time = true;
            date->has_seconds =
                memchr(at, ':', (size_t)(end - at)) != memrchr(at, ':', (size_t)(end - at));
            memset(at, ' ', (size_t)(read_offset(end, date) - at));
            return;
        }
    }
}

/* The place of the name that the word is, or else of the only one that it abbreviates; or -1. */
static int find_name(size_t locale, UDateFormatSymbolType type, const char *word)
{
    static UDateFormat *formats[sizeof locales / sizeof *locales];
    UErrorCode status = U_ZERO_ERROR;
    if (!formats[locale])
        formats[locale] =
            udat_open(UDAT_NONE, UDAT_FULL, locales[locale], u"UTC", -1, NULL, 0, &status);
    if (U_FAILURE(status))
        errx(2, "ICU has no dates for %s: %s", locales[locale], u_errorName(status));
    UChar typed[MAX_WORD];
    int32_t length;
    u_strFromUTF8(typed, MAX_WORD, &length, word, -1, &status);
    int abbreviated = -1;
    int count = 0;
    for (int i = 0; i < udat_countSymbols(formats[locale], type) && U_SUCCESS(status); i++) {
        UChar name[MAX_WORD];
        const int32_t whole = udat_getSymbols(formats[locale], type, i, name, MAX_WORD, &status);
        if (whole < length || u_memcasecmp(typed, name, length, 0) != 0)
            continue;
        if (whole == length)
            return i;
        abbreviated = i;
        count++;
    }
    const int min = locale > 0 && type != UDAT_MONTHS ? MIN_FOREIGN_WEEKDAY : MIN_ABBREVIATION;
    return count == 1 && length >= min ? abbreviated : -1;
}

/* Gives the numbers, and any month in English; and a weekday, from 1 for Sunday. False if a word is
 * none of these. */
static bool split_day(const char *text, size_t locale, struct names *parts, int *weekday)
{
    for (size_t length; *(text += strspn(text, SEPARATORS)); text += length) {
        const bool is_number = isdigit((unsigned char)*text);
        length = is_number ? strspn(text, DIGITS) : strcspn(text, SEPARATORS DIGITS);
        AUTO_FREE char *word = text_format("%.*s", (int)length, text);
        if (is_number)
            names_add(parts, "%s", word);
        if (is_number || pattern_lists(locale == 0 ? ENGLISH_FILLERS : OTHER_FILLERS, word))
            continue;
        const struct tm month = {.tm_mon = find_name(locale, UDAT_MONTHS, word)};
        char english[MAX_WORD];
        if (month.tm_mon >= 0 && strftime(english, sizeof english, "%b", &month) > 0)
            names_add(parts, "%s", english);
        else if (*weekday > 0 ||
                 ((*weekday = find_name(locale, UDAT_WEEKDAYS, word)) < 0 &&
                  (*weekday = find_name(locale, UDAT_STANDALONE_WEEKDAYS, word)) < 0))
            return false;
    }
    return true;
}

/* The start of the day in UTC, or 0 if the parts make no day of this century in that format. */
static time_t read_day(const struct names *parts, const char *format)
{
    AUTO_FREE char *text =
        text_format("%s/%s/%s", parts->items[0], parts->items[1], parts->items[2]);
    struct tm day = {0};
    const char *end = strptime(text, format, &day);
    const size_t year_digits = strlen(parts->items[tolower(format[1]) == 'y' ? 0 : 2]);
    if (year_digits == 2 && strchr(format, 'y'))
        day.tm_year = TM_YEAR_2000 + day.tm_year % 100;
    if (!end || *end || year_digits < 2 || day.tm_year < TM_YEAR_2000 ||
        day.tm_year >= TM_YEAR_2000 + 100)
        return 0;
    const int day_of_month = day.tm_mday;
    const time_t start = timegm(&day);
    return day.tm_mday == day_of_month ? start : 0;
}

static const char *read_in_locale(const char *typed, size_t locale, struct date *date)
{
    AUTO_FREE char *text = text_format("%s", typed);
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    /* Some languages end with a time such as 09.05. */
    if (locale > 0 && strrchr(text, '.') && strlen(strrchr(text, '.')) == strlen(".05"))
        *strrchr(text, '.') = ':';
    *date = (struct date){0};
    take_time(text, date);
    AUTO_NAMES parts = {0};
    int weekday = 0;
    if (!split_day(text, locale, &parts, &weekday) || parts.count > 3 || (locale > 0 && !weekday))
        return unreadable;
    if (parts.count < 3)
        return "needs a year, a month and a day" EXAMPLE;

    time_t day = 0;
    for (const char *const *format = day_formats; *format; format++) {
        const time_t reading = read_day(&parts, *format);
        if (day != 0 && reading != 0 && reading != day)
            return "can be read as two different days" EXAMPLE;
        day = reading != 0 ? reading : day;
    }
    if (day == 0)
        return "is no day of the calendar from 2000 to 2099";
    const struct tm clock = date->fields;
    day += clock.tm_hour * HOUR + clock.tm_min * MINUTE + clock.tm_sec;
    gmtime_r(&day, &date->fields);
    return weekday > 0 && weekday != date->fields.tm_wday + 1 ? "names the wrong day of the week"
                                                              : NULL;
}

const char *date_read(const char *typed, struct date *date)
{
    return read_in_locale(typed, 0, date);
}

const char *date_read_any_language(const char *typed, struct date *date)
{
    const char *why = unreadable;
    for (size_t i = 0; i < sizeof locales / sizeof *locales && why == unreadable; i++)
        why = read_in_locale(typed, i, date);
    return why;
}

void date_add(struct text *text, const struct date *date)
{
    char shown[sizeof "2026-10-31 22:00:00"];
    strftime(shown, sizeof shown,
             date->has_seconds ? "%F %T"
             : date->has_time  ? "%F %R"
                               : "%F",
             &date->fields);
    text_add(text, shown);
    if (date->has_offset)
        text_printf(text, " %c%02ld:%02ld", date->offset < 0 ? '-' : '+', labs(date->offset) / HOUR,
                    labs(date->offset) % HOUR / MINUTE);
}

const char *date_resolve(const struct date *date, time_t *instant)
{
    struct tm fields = date->fields;
    *instant = timegm(&fields) - date->offset;
    time_t last;
    const int count = date->has_offset ? 1 : time_zone_find_instants(*instant, instant, &last);
    return count == 0   ? "does not exist: the clocks skip it"
           : count == 2 ? "comes twice, as the clocks go back; add the offset, as in 01:30 -04:00"
                        : NULL;
}

const char *date_read_deadline(const char *typed, time_t *instant)
{
    struct date date;
    const char *why = date_read(typed, &date);
    if (!date.has_seconds)
        date.fields.tm_sec += date.has_time ? MINUTE - 1 : DAY - 1;
    return why ? why : date_resolve(&date, instant);
}
