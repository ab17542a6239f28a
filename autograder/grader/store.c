/* The raw results in an output folder. */
#include "store.h"

#include "runner/result.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum {
    LARGEST_RUN = 16 << 20
};

void store_lock(const char *out)
{
    files_make_folder(out);
    char *path = text_format("%s/.lock", out);
    const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        err(2, "cannot write %s", path);
    /* Some shared file systems have no locks at all, and that is no reason not to grade. */
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        errx(2, "another labkit is grading into %s", out);
    free(path);
}

const char *store_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long store_number(const json_t *object, const char *key)
{
    return (long)json_integer_value(json_object_get(object, key));
}

json_t *store_string(const char *bytes)
{
    struct text printable = {0};
    text_add_printable(&printable, bytes, strlen(bytes));
    json_t *string = json_string(text_string(&printable));
    text_free(&printable);
    return string;
}

static json_t *string_array(const struct names *names)
{
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(array, store_string(names->items[i]));
    return array;
}

json_t *store_new_record(const char *student, const char *lab, const char *isolation,
                         const struct intake *intake)
{
    char now[32];
    struct tm parts;
    strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    return json_pack("{s:i, s:o, s:o, s:s, s:s, s:o, s:o}", "format", STORE_FORMAT, "student",
                     store_string(student), "lab", store_string(lab), "graded_at", now, "isolation",
                     isolation, "files", string_array(&intake->sources), "notes",
                     string_array(&intake->notes));
}

static bool is_sound_run(const json_t *run, const char *lab)
{
    const json_t *tests = json_object_get(run, "tests");
    long total = 0;
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const long points = store_number(json_array_get(tests, i), "points");
        if (points < 0 || points > FULL_MARKS)
            return false;
        total += points;
    }
    return store_number(run, "format") == RESULT_FORMAT && total == FULL_MARKS &&
           strcmp(store_text(run, "lab"), lab) == 0;
}

json_t *store_read_run(const char *path, const char *lab)
{
    struct text contents = {0};
    json_t *run = NULL;
    if (files_read_plain(&contents, path, LARGEST_RUN))
        run = json_loadb(text_string(&contents), contents.length, 0, NULL);
    text_free(&contents);
    if (is_sound_run(run, lab))
        return run;
    json_decref(run);
    return NULL;
}

static void keep_earlier(const char *current, const char *out, const char *student, const char *lab)
{
    struct text contents = {0};
    if (!text_add_file(&contents, current)) {
        if (errno != ENOENT)
            err(2, "cannot read %s", current);
        return;
    }
    bool kept = false;
    for (int number = 1; !kept; number++) {
        char *path = text_format("%s/earlier/%s/%s/%d.json", out, lab, student, number);
        kept = access(path, F_OK) != 0;
        if (kept)
            files_write(path, &contents);
        free(path);
    }
    text_free(&contents);
}

void store_save(const char *out, const char *student, const char *lab, const json_t *record)
{
    char *path = text_format("%s/results/%s/%s.json", out, lab, student);
    char *json = json_dumps(record, JSON_INDENT(2));
    if (!json)
        errx(2, "cannot encode %s", path);
    struct text contents = {0};
    text_printf(&contents, "%s\n", json);
    keep_earlier(path, out, student, lab);
    files_write(path, &contents);
    text_free(&contents);
    free(json);
    free(path);
}

static void load_lab(json_t *records, const char *folder)
{
    struct names files = {0};
    if (!files_list(&files, folder) && errno != ENOTDIR)
        err(2, "cannot read %s", folder);
    for (size_t i = 0; i < files.count; i++) {
        if (!text_ends_with(files.items[i], ".json"))
            continue;
        char *path = text_format("%s/%s", folder, files.items[i]);
        json_error_t error;
        json_t *record = json_load_file(path, 0, &error);
        if (!record)
            errx(2, "%s:%d: %s; remove the file and grade again", path, error.line, error.text);
        if (store_number(record, "format") != STORE_FORMAT)
            errx(2, "%s has format %ld, and this labkit reads format %d", path,
                 store_number(record, "format"), STORE_FORMAT);
        json_array_append_new(records, record);
        free(path);
    }
    names_free(&files);
}

json_t *store_load(const char *out)
{
    json_t *records = json_array();
    char *results = text_format("%s/results", out);
    struct names labs = {0};
    if (!files_list(&labs, results) && errno != ENOENT)
        err(2, "cannot read %s", results);
    for (size_t i = 0; i < labs.count; i++) {
        char *folder = text_format("%s/%s", results, labs.items[i]);
        load_lab(records, folder);
        free(folder);
    }
    names_free(&labs);
    free(results);
    return records;
}
