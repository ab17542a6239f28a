/* Students' keys against a linear search, and names in downloads and on disk by round trip. */
#include "properties.h"

#include "grader/intake/platforms.h"
#include "grader/store/store.h"

#include <limits.h>
#include <strings.h>

enum {
    PEOPLE = 6
};

static bool fits(const char *key, const char *value, bool loosely)
{
    long left;
    long right;
    if (loosely && text_to_number(key, 0, LONG_MAX, &left) &&
        text_to_number(value, 0, LONG_MAX, &right))
        return left == right;
    return (loosely ? strcasecmp(key, value) : strcmp(key, value)) == 0;
}

static long search(char *const *keys, const char *value, bool loosely)
{
    long found = NOBODY_FOUND;
    for (long person = 0; person < PEOPLE; person++)
        if (fits(keys[person], value, loosely))
            found = found == NOBODY_FOUND ? person : SEVERAL_FOUND;
    return found;
}

void keys_found(void)
{
    static const char *const pieces[] = {"0", "7", "a", "A", ":"};
    char *keys[KEY_MOODLE + 1][PEOPLE];
    json_t *index = json_object();
    for (long person = 0; person < PEOPLE; person++) {
        json_t *own = json_array();
        for (enum key_kind kind = KEY_ID; kind <= KEY_MOODLE; kind++)
            keys_add(own, kind, keys[kind][person] = jumble(pieces, COUNT(pieces), 1, 2));
        keys_enter(index, own, person);
        json_decref(own);
    }
    const enum key_kind asked = (enum key_kind)below(KEY_MOODLE + 1);
    char *value = jumble(pieces, COUNT(pieces), 1, 2);
    long expected = NOBODY_FOUND;
    for (int loosely = 0; loosely <= 1; loosely++)
        for (enum key_kind kind = KEY_ID; kind <= KEY_MOODLE && expected == NOBODY_FOUND; kind++)
            if (kind == asked || (kind <= KEY_OTHER && asked <= KEY_OTHER))
                expected = search(keys[kind], value, loosely);
    EXPECT(keys_find(index, asked, value) == expected, "%s in %s", value, json_dumps(index, 0));
    for (enum key_kind kind = KEY_ID; kind <= KEY_MOODLE; kind++)
        for (long person = 0; person < PEOPLE; person++)
            free(keys[kind][person]);
    free(value);
    json_decref(index);
}

static char *entry_for(enum platform platform, const char *name, const char *id, const char *file,
                       bool late)
{
    if (platform == PLATFORM_CANVAS)
        return text_format("%s%s_%s_%d_%s", name,
                           !late      ? ""
                           : below(2) ? "_LATE"
                                      : "-late",
                           id, 900000 + below(1000), file);
    if (platform == PLATFORM_AUTOLAB)
        return text_format("%s_%d_%s", id, 1 + below(20), file);
    if (platform == PLATFORM_MOODLE)
        return text_format("%s_%s_assignsubmission_file_%s", name, id, file);
    return text_format("%s_%s_%s_2026-10-31-21-05-09_%s", name, id, below(2) ? "attempt" : "尝试",
                       file);
}

void platform_names(void)
{
    static const char *const words[] = {"surname", "é", "語", "_x", "--", " ", "y2", "_12z", "."};
    static const char *const files[] = {"queue", "_1_2_",  "-1", " ",         ".c",
                                        ".tar",  "_LATE_", "é",  "_text.html"};
    const enum platform platform = (enum platform)(PLATFORM_CANVAS + below(PLATFORM_COUNT - 1));
    const bool has_underscore =
        (platform == PLATFORM_BLACKBOARD || platform == PLATFORM_AUTOLAB) && below(2);
    const bool late = platform == PLATFORM_CANVAS && below(2);
    char *name = jumble(words, COUNT(words), 1, 4);
    char *file = jumble(files, COUNT(files), 1, 4);
    char *id = text_format("%s%d%s", has_underscore ? "a_b" : "", 100 + below(9000),
                           platform == PLATFORM_AUTOLAB ? "@example.org" : "");
    char *entry = entry_for(platform, name, id, file, late);
    struct roster roster = {.index = json_object()};
    json_t *keys = json_array();
    keys_add(keys, platform_key_kind(platform), has_underscore || below(2) ? id : "");
    keys_enter(roster.index, keys, 0);

    struct label label;
    EXPECT(platform_read(platform, entry, false, &roster, &label), "%s", entry);
    EXPECT(strcmp(label.id, id) == 0 && strcmp(label.file, file) == 0 && label.late == late, "%s",
           entry);
    if (platform == PLATFORM_BLACKBOARD)
        EXPECT(strcmp(label.stamp, "2026-10-31 21:05:09") == 0 && !label.receipt, "%s", entry);
    else if (platform != PLATFORM_AUTOLAB)
        EXPECT(strcmp(label.name, name) == 0, "%s", entry);
    label_free(&label);

    char *mutant = mutate(entry);
    if (platform_read(platform, mutant, false, &roster, &label))
        EXPECT(*label.id && strstr(mutant, label.id) && text_ends_with(mutant, label.file), "%s",
               mutant);
    label_free(&label);
    free(mutant);
    json_decref(keys);
    roster_free(&roster);
    free(entry);
    free(id);
    free(file);
    free(name);
}

void file_names(void)
{
    static const char *const pieces[] = {"%", "2", "F", "E", "5", "/", ".", "%2F", "%25", "é"};
    static json_t *owners;
    owners = owners ? owners : json_object();
    char *id = jumble(pieces, COUNT(pieces), 1, below(20) == 0 ? 300 : 4);
    char *name = store_file_name(id);
    EXPECT(*name && *name != '.' && !strchr(name, '/') &&
               strlen(name) + strlen(".json") <= NAME_MAX,
           "%s", id);
    const char *owner = json_string_value(json_object_get(owners, name));
    EXPECT(!owner || strcmp(owner, id) == 0, "%s and %s are both %s", owner, id, name);
    json_object_set_new(owners, name, json_string(id));
    free(name);
    free(id);
}
