/* Reads course.ini, with inih. It is fed line by line, so that an error can name its line. */
#include "course.h"

#include "encoding.h"
#include "numbers.h"
#include "questions.h"

#include <err.h>
#include <ini.h>
#include <libgen.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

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

/* `others` are the settings that only this kind of section has. */
static void set_policy(const struct reader *reader, struct settings *settings, const char *key,
                       const char *value, const char *section, const char *others)
{
    const enum setting setting = policy_find_setting(key);
    if (task_settings_find(&(struct task_settings){0}, key))
        REFUSE(reader, "%s goes under [lab NAME], since each lab has its own tasks", key);
    if (setting == SETTING_COUNT) {
        struct text known = {0};
        for (enum setting each = 0; each < SETTING_COUNT; each++)
            text_printf(&known, "%s%s", each > 0 ? ", " : "", policy_setting_name(each));
        REFUSE(reader, "%s has no setting \"%s\"; it has %s%s", section, key, others, known.bytes);
    }
    set_once(reader, &settings->values[setting], key, value);
    settings->lines[setting] = reader->line;
}

static void set_course(struct reader *reader, const char *key, const char *value)
{
    struct course *course = reader->course;
    long format;
    if (encoding_same_words(key, "name")) {
        set_once(reader, &course->name, key, value);
    } else if (encoding_same_words(key, "timezone")) {
        set_once(reader, &course->timezone, key, value);
        if (!time_zone_use(value))
            REFUSE(reader,
                   "this machine knows no time zone \"%s\"; give one such as Europe/Paris or UTC, "
                   "and see that tzdata is installed",
                   value);
    } else if (encoding_same_words(key, "seed")) {
        if (course->seed != 0 || !text_to_number(value, 1, MAX_SEED, &course->seed))
            REFUSE(reader, "give one seed, a whole number from 1 to %d", MAX_SEED);
    } else if (encoding_same_words(key, "format")) {
        if (!text_to_number(value, 1, COURSE_FORMAT, &format))
            REFUSE(reader, "this labkit reads format %d, not \"%s\"", COURSE_FORMAT, value);
        reader->has_format = true;
    } else {
        set_policy(reader, &course->settings, key, value, "[course]",
                   "format, name, timezone, seed, ");
    }
}

static _Noreturn void refuse_lab(const struct reader *reader, const char *lab)
{
    struct text known = {0};
    names_join(&known, &reader->kit->labs, ", ");
    REFUSE(reader, "there is no lab \"%s\"; the kit has %s", lab, text_string(&known));
}

static void set_labs(const struct reader *reader, struct week *week, const char *value)
{
    if (week->labs.count > 0)
        REFUSE(reader, "%s is given twice for this week", "labs");
    AUTO_NAMES labs = {0};
    names_split(&labs, value, ", \t");
    for (size_t i = 0; i < labs.count && labs.items[i][0] != '#'; i++) {
        const char *lab = labs.items[i];
        const struct lab_rules *known = course_lab(reader->course, lab);
        if (!known)
            refuse_lab(reader, lab);
        if (names_hold(&week->labs, known->name))
            REFUSE(reader, "%s is listed twice", lab);
        names_add(&week->labs, "%s", known->name);
    }
}

static void set_week(struct reader *reader, long number, const char *key, const char *value)
{
    struct week *week = &reader->course->weeks[number];
    if (reader->week_lines[number] == 0)
        reader->week_lines[number] = reader->line;
    if (strcasecmp(key, "title") == 0)
        set_once(reader, &week->title, key, value);
    else if (strcasecmp(key, "labs") == 0)
        set_labs(reader, week, value);
    else
        set_policy(reader, &week->settings, key, value, "a week", "title, labs, ");
}

static void set_lab(const struct reader *reader, const char *typed, const char *key,
                    const char *value)
{
    typed += strspn(typed, " \t:");
    AUTO_FREE char *name = text_format("%.*s", (int)strcspn(typed, " \t"), typed);
    struct lab_rules *lab = (struct lab_rules *)course_lab(reader->course, name);
    const char *rest = typed + strlen(name);
    if (!lab || rest[strspn(rest, " \t")] != '\0')
        refuse_lab(reader, typed);
    struct task_setting *setting = task_settings_find(&lab->tasks, key);
    if (setting) {
        set_once(reader, &setting->value, key, value);
        setting->line = reader->line;
    } else {
        set_policy(reader, &lab->settings, key, value, "a lab", "drop_tasks, task_points, ");
    }
}

static int take_setting(void *user, const char *section, const char *key, const char *raw_value)
{
    struct reader *reader = user;
    const bool is_course = encoding_same_words(section, "course");
    section += strspn(section, " \t");
    const long week = course_week_number(section);
    if (!is_course && week == 0 && strncasecmp(section, "lab", strlen("lab")) != 0)
        REFUSE(
            reader,
            "%s is under [%s], but the sections are [course], [week 1] to [week %d] and [lab NAME]",
            key, section, LAST_WEEK);

    AUTO_FREE char *value = bare_value(raw_value);
    if (*value == '\0')
        REFUSE(reader, "%s has no value", key);
    if (is_course)
        set_course(reader, key, value);
    else if (week > 0)
        set_week(reader, week, key, value);
    else
        set_lab(reader, section + strlen("lab"), key, value);
    return 1;
}

static void check_section(struct reader *reader, const struct settings *settings)
{
    reader->line = settings->lines[SETTING_DUE];
    if (reader->line > 0 && !reader->course->timezone)
        REFUSE(reader, "a due date needs a timezone under [course], such as %s", "Europe/Paris");
    policy_make(&settings, 1, reader->course->path, NULL);
}

/* Without written_max, the maximum is the sum of the marking guide's. */
static void default_written_max(const struct reader *reader, const struct settings *of_weeks,
                                struct lab_rules *lab)
{
    const struct settings *sections[] = {&reader->course->settings, of_weeks, &lab->settings};
    bool has_written = false;
    for (size_t i = 0; i < sizeof sections / sizeof(void *); i++) {
        if (sections[i]->values[SETTING_WRITTEN_MAX])
            return;
        has_written |= sections[i]->values[SETTING_WRITTEN] != NULL;
    }
    const long total = has_written ? questions_lab_total(reader->kit, lab->name) : 0;
    if (total > 0)
        lab->settings.values[SETTING_WRITTEN_MAX] = text_format("%g", (double)total / HUNDREDTHS);
}

/* A lab may go out in two weeks, but has one policy. */
static void settle_policy(struct reader *reader, struct lab_rules *lab)
{
    const struct course *course = reader->course;
    struct settings of_weeks = {0};
    for (int number = 1; number <= LAST_WEEK; number++) {
        const struct week *week = &course->weeks[number];
        for (enum setting setting = 0;
             setting < SETTING_COUNT && names_hold(&week->labs, lab->name); setting++) {
            reader->line = week->settings.lines[setting];
            if (reader->line == 0 || lab->settings.values[setting])
                continue;
            if (of_weeks.values[setting])
                REFUSE(reader, "%s is in two weeks that set this; set it under [lab %s]", lab->name,
                       lab->name);
            of_weeks.values[setting] = week->settings.values[setting];
            of_weeks.lines[setting] = reader->line;
        }
    }
    check_section(reader, &lab->settings);
    default_written_max(reader, &of_weeks, lab);
    lab->policy =
        policy_make((const struct settings *[]){&course->settings, &of_weeks, &lab->settings}, 3,
                    course->path, lab->name);
}

char *course_file(const char *given)
{
    if (!files_is_folder(given))
        return text_format("%s", given);
    if (!io_exists(given, COURSE_FILE))
        errx(2, "%s has no " COURSE_FILE "; `labkit init` starts a course folder", given);
    return text_format("%s%s" COURSE_FILE, given, text_ends_with(given, "/") ? "" : "/");
}

/* As UTF-8 with plain line ends, however it was saved. */
static char *read_markdown(const char *path)
{
    char *text = encoding_read_file(path);
    char *kept = text;
    for (const char *at = text; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *kept++ = (char)(*at == '\r' ? '\n' : *at);
    *kept = '\0';
    return text;
}

/* A course that comes through a pipe has no folder. */
static void use_folder_of(struct kit *kit, const char *path)
{
    AUTO_FREE char *resolved = realpath(path, NULL);
    if (resolved)
        kit_use_course(kit, dirname(resolved));
    kit->read_text = read_markdown;
}

struct course course_read(const char *given, struct kit *kit)
{
    if (!given && io_exists(".", COURSE_FILE))
        given = COURSE_FILE;
    struct course course = {.path = given ? course_file(given) : kit_locate(kit, KIT_COURSE_FILE)};
    AUTO_FREE char *contents = encoding_read_file(course.path);
    use_folder_of(kit, course.path);
    course.viewer = kit_locate(kit, "autograder/lib/viewer");
    encoding_plain_spaces(contents);
    course.labs = resize_array(NULL, kit->labs.count + 1, sizeof *course.labs);
    for (; course.lab_count < kit->labs.count; course.lab_count++)
        course.labs[course.lab_count] =
            (struct lab_rules){.name = text_format("%s", kit->labs.items[course.lab_count])};
    time_zone_use("UTC");

    struct reader reader = {.course = &course, .kit = kit, .rest = contents};
    reader.line = ini_parse_stream(next_line, &reader, take_setting, &reader);
    if (reader.line != 0)
        REFUSE(&reader, "expected %s", "\"[section]\" or \"setting = value\"");
    if (!reader.has_format || !course.name)
        errx(2, "%s:1: [course] needs \"format = %d\" and a name", course.path, COURSE_FORMAT);
    for (int week = 1; week <= LAST_WEEK; week++) {
        reader.line = reader.week_lines[week];
        if (reader.line > 0 && (!course.weeks[week].title || course.weeks[week].labs.count == 0))
            REFUSE(&reader, "week %d needs both a title and labs", week);
        check_section(&reader, &course.weeks[week].settings);
    }
    check_section(&reader, &course.settings);
    for (size_t i = 0; i < course.lab_count; i++) {
        settle_policy(&reader, &course.labs[i]);
        task_settings_apply(&course.labs[i].tasks, kit, course.labs[i].name, course.path);
    }
    return course;
}

static void free_settings(struct settings *settings)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        free(settings->values[setting]);
}

void course_free(struct course *course)
{
    for (int week = 1; week <= LAST_WEEK; week++) {
        free(course->weeks[week].title);
        names_free(&course->weeks[week].labs);
        free_settings(&course->weeks[week].settings);
    }
    for (size_t i = 0; i < course->lab_count; i++) {
        free(course->labs[i].name);
        free_settings(&course->labs[i].settings);
        task_settings_free(&course->labs[i].tasks);
    }
    free(course->labs);
    free(course->viewer);
    free_settings(&course->settings);
    free(course->timezone);
    free(course->name);
    free(course->path);
}

const struct lab_rules *course_lab(const struct course *course, const char *name)
{
    for (size_t i = 0; i < course->lab_count; i++)
        if (strcasecmp(course->labs[i].name, name) == 0)
            return &course->labs[i];
    return NULL;
}

long course_week_number(const char *typed)
{
    AUTO_TEXT name = {0};
    for (const char *at = typed; *at; at++)
        text_add_bytes(&name, at, strchr(" \t-_", *at) ? 0 : 1);
    long week;
    const bool is_week = strncasecmp(text_string(&name), "week", strlen("week")) == 0 &&
                         text_to_number(name.bytes + strlen("week"), 1, LAST_WEEK, &week);
    return is_week ? week : 0;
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

long course_draw_seed(void)
{
    uint64_t bits;
    if (getrandom(&bits, sizeof bits, 0) < 0)
        err(2, "cannot draw a seed");
    return 1 + (long)(bits % MAX_SEED);
}
