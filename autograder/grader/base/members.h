/* Reading and writing JSON, where any member may be absent. */
#ifndef LABKIT_MEMBERS_H
#define LABKIT_MEMBERS_H

#include "files.h"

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

/* NULL if there is no such file. One that is malformed, or whose format is not from 1 to `format`,
 * ends the program. */
json_t *member_read_file(const char *path, long format);
void member_write_file(const char *path, const json_t *object);

#endif
