/* Reads course.ini, with inih. It is fed line by line, so that an error can name its line. */
#include "course.h"

#include "encoding.h"

#include <err.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct reader {
    struct course *course;
    const struct kit *kit;
    const char *rest;
    int line;
    int week_lines[LAST_WEEK + 1]; /* Where each week's first setting is. */
    bool has_format;
};

#define REFUSE(reader, format, ...)                                                                \
    errx(2, "%s:%d: " format, (reader)->course->path, (reader)->line, __VA_ARGS__)

/* Indentation is dropped, or inih would take the line to continue the one before. */
static char *next_line(char *line, int room, void *stream)
{
    struct reader *reader = stream;
    if (*reader->rest == '\0')
        return NULL;
    reader->line++;
    const char *start = reader->rest + strspn(reader->rest, " \t");
    size_t length = strcspn(start, "\r\n");
    reader->rest = start + length;
    reader->rest += *reader->rest == '\r';
    reader->rest += *reader->rest == '\n';
    if (*start == '#' || *start == ';')
        length = 0;
    if (length + 3 > (size_t)room)
        REFUSE(reader, "the line is longer than %d bytes", room - 3);
    snprintf(line, (size_t)room, "%.*s\n", (int)length, start);
    return line;
}

/* A value without the quotes round it, or else without a # comment behind it. */
static char *bare_value(const char *value)
{
    const char *closing = *value == '"' || *value == '\'' ? strrchr(value + 1, *value) : NULL;
    if (closing && strchr("#", closing[1 + strspn(closing + 1, " \t")]))
        return text_format("%.*s", (int)(closing - value - 1), value + 1);
    size_t length = 0;
    while (value[length] && !(strchr(" \t", value[length]) && value[length + 1] == '#' &&
                              strchr(" \t", value[length + 2])))
        length++;
    while (length > 0 && strchr(" \t", value[length - 1]))
        length--;
    return text_format("%.*s", (int)length, value);
}

static void set_once(const struct reader *reader, char **field, const char *key, const char *value)
{
    if (*field)
        REFUSE(reader, "%s is given twice in this section", key);
    *field = text_format("%s", value);
}

static void set_course(struct reader *reader, const char *key, const char *value)
{
    long format;
    if (strcasecmp(key, "name") == 0)
        set_once(reader, &reader->course->name, key, value);
    else if (strcasecmp(key, "format") != 0)
        REFUSE(reader, "[course] has no setting \"%s\"; it has format and name", key);
    else if (!text_to_number(value, 1, COURSE_FORMAT, &format))
        REFUSE(reader, "this labkit reads format %d, not \"%s\"", COURSE_FORMAT, value);
    else
        reader->has_format = true;
}

static void set_labs(const struct reader *reader, struct week *week, char *value)
{
    if (week->labs.count > 0)
        REFUSE(reader, "%s is given twice for this week", "labs");
    char *rest;
    for (char *lab = strtok_r(value, ", \t", &rest); lab && *lab != '#';
         lab = strtok_r(NULL, ", \t", &rest)) {
        if (!names_hold(&reader->kit->labs, lab)) {
            struct text known = {0};
            kit_add_lab_names(&known, reader->kit);
            REFUSE(reader, "there is no lab \"%s\"; the kit has %s", lab, text_string(&known));
        }
        if (names_hold(&week->labs, lab))
            REFUSE(reader, "%s is listed twice", lab);
        names_add(&week->labs, "%s", lab);
    }
}

static void set_week(struct reader *reader, long number, const char *key, char *value)
{
    struct week *week = &reader->course->weeks[number];
    if (reader->week_lines[number] == 0)
        reader->week_lines[number] = reader->line;
    if (strcasecmp(key, "title") == 0)
        set_once(reader, &week->title, key, value);
    else if (strcasecmp(key, "labs") == 0)
        set_labs(reader, week, value);
    else
        REFUSE(reader, "a week has no setting \"%s\"; it has title and labs", key);
}

static int take_setting(void *user, const char *section, const char *key, const char *raw_value)
{
    struct reader *reader = user;
    char *value = bare_value(raw_value);
    if (*value == '\0')
        REFUSE(reader, "%s has no value", key);

    struct text name = {0};
    for (const char *at = section; *at; at++)
        text_add_bytes(&name, at, strchr(" \t-_", *at) ? 0 : 1);
    long week;
    if (strcasecmp(text_string(&name), "course") == 0)
        set_course(reader, key, value);
    else if (strncasecmp(text_string(&name), "week", strlen("week")) == 0 &&
             text_to_number(name.bytes + strlen("week"), 1, LAST_WEEK, &week))
        set_week(reader, week, key, value);
    else
        REFUSE(reader, "%s is under [%s], but the sections are [course] and [week 1] to [week %d]",
               key, section, LAST_WEEK);
    text_free(&name);
    free(value);
    return 1;
}

struct course course_read(const char *given, const struct kit *kit)
{
    struct course course = {.path = given ? text_format("%s", given)
                                          : text_format("%s/handouts/course.ini", kit->root)};
    char *contents = encoding_read_file(course.path);
    /* Text pasted from a web page brings no-break spaces. */
    for (char *at = contents; (at = strstr(at, "\xc2\xa0")); *at = ' ')
        memmove(at, at + 1, strlen(at));
    struct reader reader = {.course = &course, .kit = kit, .rest = contents};
    reader.line = ini_parse_stream(next_line, &reader, take_setting, &reader);
    if (reader.line != 0)
        REFUSE(&reader, "expected %s", "\"[section]\" or \"setting = value\"");
    if (!reader.has_format || !course.name)
        errx(2, "%s: [course] needs \"format = %d\" and a name", course.path, COURSE_FORMAT);
    for (int week = 1; week <= LAST_WEEK; week++) {
        reader.line = reader.week_lines[week];
        if (reader.line > 0 && (!course.weeks[week].title || course.weeks[week].labs.count == 0))
            REFUSE(&reader, "week %d needs both a title and labs", week);
    }
    free(contents);
    return course;
}

void course_free(struct course *course)
{
    for (int week = 1; week <= LAST_WEEK; week++) {
        free(course->weeks[week].title);
        names_free(&course->weeks[week].labs);
    }
    free(course->name);
    free(course->path);
}

long course_find_week(const struct course *course, const char *typed)
{
    long number;
    if (text_to_number(typed, 1, LAST_WEEK, &number) && course->weeks[number].title)
        return number;
    struct text known = {0};
    for (int week = 1; week <= LAST_WEEK; week++)
        if (course->weeks[week].title)
            text_printf(&known, " %d", week);
    errx(2, "%s has no week \"%s\"; it has:%s", course->path, typed,
         known.length > 0 ? known.bytes : " none");
}
