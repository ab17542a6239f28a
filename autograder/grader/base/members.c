/* Reading and writing JSON, with Jansson. */
#include "members.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *member_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long member_number(const json_t *object, const char *key)
{
    return (long)json_integer_value(json_object_get(object, key));
}

bool member_is(const json_t *object, const char *key, const char *value)
{
    return strcmp(member_text(object, key), value) == 0;
}

json_t *member_string(const char *bytes)
{
    struct text printable = {0};
    text_add_printable(&printable, bytes, strlen(bytes));
    json_t *string = json_string(text_string(&printable));
    text_free(&printable);
    return string;
}

json_t *member_strings(const struct names *names)
{
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(array, member_string(names->items[i]));
    return array;
}

void member_set(json_t *object, const char *key, const char *bytes)
{
    if (bytes && *bytes)
        json_object_set_new(object, key, member_string(bytes));
    else
        json_object_del(object, key);
}

json_t *member_read_file(const char *path, long format)
{
    struct text contents = {0};
    if (!text_add_file(&contents, path)) {
        if (errno != ENOENT)
            err(2, "cannot read %s", path);
        return NULL;
    }
    json_error_t error;
    json_t *object = json_loadb(text_string(&contents), contents.length, 0, &error);
    text_free(&contents);
    if (!object)
        errx(2, "%s:%d: %s; remove the file and grade again", path, error.line, error.text);
    const long found = member_number(object, "format");
    if (found < 1 || found > format) {
        json_decref(object);
        errx(2, "%s has format %ld, and this labkit reads format %ld", path, found, format);
    }
    return object;
}

void member_write_file(const char *path, const json_t *object)
{
    char *json = json_dumps(object, JSON_INDENT(2));
    if (!json)
        errx(2, "cannot encode %s", path);
    struct text contents = {0};
    text_printf(&contents, "%s\n", json);
    files_write(path, &contents);
    text_free(&contents);
    free(json);
}
