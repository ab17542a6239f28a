/* Reading and writing JSON, where any member may be absent. */
#ifndef LABKIT_MEMBERS_H
#define LABKIT_MEMBERS_H

#include "io.h"

#include <jansson.h>

/* A member that is a string, or "". */
const char *member_text(const json_t *object, const char *key);

/* A member that is an integer, or 0. */
long member_number(const json_t *object, const char *key);

bool member_is(const json_t *object, const char *key, const char *value);

/* Any bytes as a JSON string. Those that are not printable UTF-8 become \xNN. */
json_t *member_string(const char *bytes);
json_t *member_strings(const struct names *names);

/* Sets a member to such a string, or removes it if that is empty. */
void member_set(json_t *object, const char *key, const char *bytes);

/* The strings in a member that is an array. */
struct names json_get_names(const json_t *object, const char *key);

/* The member, which first becomes `empty` if it is absent or of another type. Takes over `empty`.
 */
json_t *json_ensure(json_t *object, const char *key, json_t *empty);

/* NULL if there is no such file. One that is malformed, or whose format is not from 1 to `format`,
 * ends the program. */
json_t *member_read_file(const char *path, long format);

/* The same, but gives an object with only its format in place of NULL. */
json_t *json_read_or_start(const char *path, long format);

void member_write_file(const char *path, const json_t *object);

#endif
