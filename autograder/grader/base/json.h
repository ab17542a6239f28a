/* Reading and writing JSON, where any member may be absent. */
#ifndef LABKIT_JSON_H
#define LABKIT_JSON_H

#include "io.h"

#include <jansson.h>

/* A member that is a string, or "". */
const char *json_get_text(const json_t *object, const char *key);

/* A member that is an integer, or 0. */
long json_get_number(const json_t *object, const char *key);

bool json_text_is(const json_t *object, const char *key, const char *value);

/* Any bytes as a JSON string. Those that are not printable UTF-8 become \xNN. */
json_t *json_printable(const char *bytes);
json_t *json_from_names(const struct names *names);

/* Sets a member to such a string, or removes it if that is empty. */
void json_set_text(json_t *object, const char *key, const char *bytes);

/* Makes a member the same as in another object, where it may be absent. */
void json_copy_member(json_t *to, const json_t *from, const char *key);

/* The strings in a member that is an array. */
struct names json_get_names(const json_t *object, const char *key);

/* The member, which first becomes `empty` if it is absent or of another type. Takes over `empty`.
 */
json_t *json_ensure(json_t *object, const char *key, json_t *empty);

/* NULL if there is no such file. One that is malformed, or whose format is not from 1 to `format`,
 * ends the program. */
json_t *json_read_file(const char *path, long format);

/* The same, but gives an object with only its format in place of NULL. */
json_t *json_read_or_start(const char *path, long format);

void json_write_file(const char *path, const json_t *object);

#endif
