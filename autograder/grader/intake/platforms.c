/* Reads the names in bulk downloads:
 *   Canvas      NAME_[LATE_]USER_ATTACHMENT_FILE, or [LATE_]anon_CODE_ATTACHMENT_FILE
 *   Moodle      NAME_PARTICIPANT_assignsubmission_KIND[_][FILE]
 *   Blackboard  TITLE_USERNAME_attempt_YYYY-MM-DD-HH-MM-SS_FILE, or ...SS.txt for a receipt;
 *               "attempt" is in the site's language
 *   Autolab     EMAIL_VERSION_FILE
 * A student chooses FILE, which may itself look like an entry. So the leftmost match counts. */
#include "platforms.h"

#include "grader/base/alloc.h"

#include <err.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum pattern {
    ARCHIVE_ENDING,
    CANVAS_ANONYMOUS,
    CANVAS_TAIL,
    MOODLE,
    BLACKBOARD,
    AUTOLAB,
    RECEIPT,
    PATTERN_COUNT
};

enum {
    MAX_GROUPS = 10
};

struct match {
    const char *string;
    regmatch_t groups[MAX_GROUPS];
};

static bool matches(enum pattern pattern, const char *string, struct match *match)
{
    static const char *const sources[PATTERN_COUNT] = {
        "(\\.tar(-[0-9]+)?)?\\.(zip|tar|tgz|gz|bz2|xz|zst|7z|rar)$",
        "^(LATE_)?(anon_[[:alnum:]]+)_([0-9]+_(.+)|text\\.html|link\\.html)$",
        "^(_LATE|-late)?_([0-9]+)_([0-9]+_(.+)|text\\.html|link\\.html)$",
        "(_([0-9]+))?_assignsubmission_[a-z]+_?(.*)$",
        "_([^_0-9]+)_(2[0-9]{3}-[0-9-]{5})-([0-9]{2})-([0-9]{2})-([0-9]{2})(_(.+)|\\.txt)$",
        "^([^@ ]+@[^@_ ]+)_([0-9]{1,9})_(.+)$",
        "^[^:\r\n]*(:|：) *([^\r\n]*[^ \r\n]) *\\(([^()\r\n]+)\\)"};
    static regex_t compiled[PATTERN_COUNT];
    static bool is_compiled[PATTERN_COUNT];
    if (!is_compiled[pattern] &&
        regcomp(&compiled[pattern], sources[pattern], REG_EXTENDED | REG_ICASE) != 0)
        errx(2, "out of memory");
    is_compiled[pattern] = true;
    match->string = string;
    return regexec(&compiled[pattern], string, MAX_GROUPS, match->groups, 0) == 0;
}

static char *group(const struct match *match, int number)
{
    const regmatch_t found = match->groups[number];
    return found.rm_so < 0
               ? text_format("%s", "")
               : text_format("%.*s", (int)(found.rm_eo - found.rm_so), match->string + found.rm_so);
}

const char *platform_name(enum platform platform)
{
    static const char *const names[PLATFORM_COUNT] = {"folders", "Canvas", "Blackboard", "Autolab",
                                                      "Moodle"};
    return names[platform];
}

enum key_kind platform_key_kind(enum platform platform)
{
    return platform == PLATFORM_CANVAS   ? KEY_CANVAS
           : platform == PLATFORM_MOODLE ? KEY_MOODLE
                                         : KEY_OTHER;
}

static bool read_plain(const char *entry, bool is_folder, struct label *label)
{
    struct match match;
    const bool has_ending =
        !is_folder && matches(ARCHIVE_ENDING, entry, &match) && match.groups[0].rm_so > 0;
    label->id =
        text_format("%.*s", has_ending ? (int)match.groups[0].rm_so : (int)strlen(entry), entry);
    label->file = text_format("%s", is_folder ? "" : entry);
    return true;
}

/* A name may hold digits and underscores. The id is the leftmost number that fits, unless the
 * roster does not know that, and knows one of the numbers that follow it directly. */
static bool read_canvas(const char *entry, const struct roster *roster, struct label *label)
{
    struct match match;
    if (matches(CANVAS_ANONYMOUS, entry, &match)) {
        *label = (struct label){
            .id = group(&match, 2), .file = group(&match, 4), .late = match.groups[1].rm_so >= 0};
        return true;
    }
    const char *tail = NULL;
    bool on_roster = false;
    for (const char *at = entry; !on_roster && (at = strpbrk(at, "_-")); at++) {
        if (tail && at > tail + strspn(tail, "_0123456789"))
            break;
        if (!matches(CANVAS_TAIL, at, &match))
            continue;
        AUTO_FREE char *id = group(&match, 2);
        on_roster = keys_find(roster->index, KEY_CANVAS, id) >= 0;
        tail = on_roster || !tail ? at : tail;
    }
    if (!tail || !matches(CANVAS_TAIL, tail, &match))
        return false;
    *label = (struct label){.id = group(&match, 2),
                            .name = text_format("%.*s", (int)(tail - entry), entry),
                            .file = group(&match, 4),
                            .late = match.groups[1].rm_so >= 0};
    label->owner = text_format("%s %s", label->name, label->id);
    if (*label->file)
        label->attempt =
            text_format("Canvas:%020llu", strtoull(tail + match.groups[3].rm_so, NULL, 10));
    return true;
}

/* Those who are in no team hand in under a name with no number. */
static bool read_moodle(const char *entry, struct label *label)
{
    struct match match;
    if (!matches(MOODLE, entry, &match))
        return false;
    if (match.groups[0].rm_so == 0 && match.groups[2].rm_so < 0)
        return false;
    *label = (struct label){.name = text_format("%.*s", (int)match.groups[0].rm_so, entry),
                            .file = group(&match, 3)};
    label->id = match.groups[2].rm_so >= 0 ? group(&match, 2) : text_format("%s", label->name);
    label->owner = text_format("%s_%s", label->name, label->id);
    return true;
}

static bool read_autolab(const char *entry, struct label *label)
{
    struct match match;
    if (!matches(AUTOLAB, entry, &match))
        return false;
    *label = (struct label){
        .id = group(&match, 1),
        .file = group(&match, 3),
        .attempt = text_format("Autolab:%09ld", strtol(entry + match.groups[2].rm_so, NULL, 10))};
    return true;
}

/* Title and username may both hold underscores. The id is the longest ending that the roster knows,
 * or else the shortest. A receipt outweighs either. */
static bool read_blackboard(const char *entry, const struct roster *roster, struct label *label)
{
    struct match match;
    if (!matches(BLACKBOARD, entry, &match) || !memchr(entry, '_', (size_t)match.groups[0].rm_so))
        return false;
    const char *stamp = entry + match.groups[2].rm_so;
    *label = (struct label){
        .owner = text_format("%.*s", (int)match.groups[0].rm_so, entry),
        .file = group(&match, 7),
        .receipt = match.groups[7].rm_so < 0,
        .stamp = text_format("%.10s %.2s:%.2s:%.2s", stamp, entry + match.groups[3].rm_so,
                             entry + match.groups[4].rm_so, entry + match.groups[5].rm_so)};
    label->attempt = text_format("Blackboard:%s", label->stamp);
    const char *id = label->owner;
    while (strchr(id, '_') && keys_find(roster->index, KEY_OTHER, id) < 0)
        id = strchr(id, '_') + 1;
    label->id = text_format("%s", *id ? id : label->owner);
    return true;
}

bool platform_read(enum platform platform, const char *entry, bool is_folder,
                   const struct roster *roster, struct label *label)
{
    *label = (struct label){0};
    const bool fits = platform == PLATFORM_FOLDERS   ? read_plain(entry, is_folder, label)
                      : platform == PLATFORM_MOODLE  ? read_moodle(entry, label)
                      : platform == PLATFORM_AUTOLAB ? read_autolab(entry, label)
                      : is_folder                    ? false
                      : platform == PLATFORM_CANVAS  ? read_canvas(entry, roster, label)
                                                     : read_blackboard(entry, roster, label);
    if (!fits)
        return false;
    label->owner = label->owner ? label->owner : text_format("%s", label->id);
    label->name = label->name ? label->name : text_format("%s", "");
    label->stamp = label->stamp ? label->stamp : text_format("%s", "");
    label->attempt = label->attempt ? label->attempt : text_format("%s", "");
    return true;
}

void platform_read_receipt(const char *receipt, struct label *label)
{
    struct match match;
    if (!matches(RECEIPT, receipt, &match))
        return;
    AUTO_FREE char *id = group(&match, 3);
    AUTO_FREE char *ending = text_format("_%s", id);
    if (text_ends_with(label->owner, ending)) {
        label->is_certain = true;
        free(label->id);
        free(label->name);
        label->id = text_format("%s", id);
        label->name = group(&match, 2);
    }
}

void label_free(struct label *label)
{
    free(label->owner);
    free(label->id);
    free(label->name);
    free(label->file);
    free(label->stamp);
    free(label->attempt);
}
