/* Reading and writing JSON, with Jansson. */
#include "json.h"

#include <err.h>
#include <errno.h>
#include <string.h>

const char *json_get_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long json_get_number(const json_t *object, const char *key)
{
    return (long)json_integer_value(json_object_get(object, key));
}

bool json_text_is(const json_t *object, const char *key, const char *value)
{
    return strcmp(json_get_text(object, key), value) == 0;
}

json_t *json_printable(const char *bytes)
{
    AUTO_TEXT printable = {0};
    text_add_printable(&printable, bytes, strlen(bytes));
    return json_string(text_string(&printable));
}

json_t *json_from_names(const struct names *names)
{
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(array, json_printable(names->items[i]));
    return array;
}

void json_set_text(json_t *object, const char *key, const char *bytes)
{
    if (bytes && *bytes)
        json_object_set_new(object, key, json_printable(bytes));
    else
        json_object_del(object, key);
}

void json_copy_member(json_t *to, const json_t *from, const char *key)
{
    if (json_object_get(from, key))
        json_object_set_new(to, key, json_deep_copy(json_object_get(from, key)));
    else
        json_object_del(to, key);
}

struct names json_get_names(const json_t *object, const char *key)
{
    const json_t *array = json_object_get(object, key);
    struct names names = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            names_add(&names, "%s", json_string_value(json_array_get(array, i)));
    return names;
}

json_t *json_ensure(json_t *object, const char *key, json_t *empty)
{
    const json_t *member = json_object_get(object, key);
    if (!member || json_typeof(member) != json_typeof(empty))
        json_object_set_nocheck(object, key, empty);
    json_decref(empty);
    return json_object_get(object, key);
}

json_t *json_read_file(const char *path, long format)
{
    AUTO_TEXT contents = {0};
    if (!text_add_file(&contents, path)) {
        if (errno != ENOENT)
            err(2, "cannot read %s", path);
        return NULL;
    }
    json_error_t error;
    json_t *object = json_loadb(text_string(&contents), contents.length, 0, &error);
    if (!object)
        errx(2, "%s:%d: %s; remove the file and grade again", path, error.line, error.text);
    const long found = json_get_number(object, "format");
    if (found < 1 || found > format)
        errx(2, "%s has format %ld, and this labkit reads format %ld", path, found, format);
    return object;
}

json_t *json_read_or_start(const char *path, long format)
{
    json_t *object = json_read_file(path, format);
    return object ? object : json_pack("{s:I}", "format", (json_int_t)format);
}

void json_write_file(const char *path, const json_t *object)
{
    AUTO_FREE char *json = json_dumps(object, JSON_INDENT(2));
    if (!json)
        errx(2, "cannot encode %s", path);
    AUTO_FREE char *line = text_format("%s\n", json);
    io_write_string(path, line);
}
