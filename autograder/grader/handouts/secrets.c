/* Finds a file from solutions/ that was copied over, or pasted into, one that ships. */
#include "secrets.h"

#include <ctype.h>
#include <err.h>
#include <string.h>

/* A file shorter than this could turn up in another by chance. */
enum {
    MIN_SECRET_LENGTH = 32
};

static char *without_spaces(const struct text *contents)
{
    char *kept = resize_array(NULL, contents->length + 1, 1);
    size_t length = 0;
    for (size_t i = 0; i < contents->length; i++)
        if (contents->bytes[i] != '\0' && !isspace((unsigned char)contents->bytes[i]))
            kept[length++] = contents->bytes[i];
    kept[length] = '\0';
    return kept;
}

struct secrets secrets_read(const struct kit *kit)
{
    AUTO_NAMES paths = {0};
    kit_list_tree(&paths, kit, "solutions");
    struct secrets secrets = {.lengths = resize_array(NULL, paths.count + 1, sizeof(size_t))};
    for (size_t i = 0; i < paths.count; i++) {
        AUTO_TEXT contents = {0};
        kit_read(&contents, kit, paths.items[i]);
        AUTO_FREE char *bare = without_spaces(&contents);
        if (strlen(bare) >= MIN_SECRET_LENGTH) {
            secrets.lengths[secrets.paths.count] = strlen(bare);
            names_add(&secrets.paths, "%s", paths.items[i]);
            names_add(&secrets.contents, "%s", bare);
        }
    }
    return secrets;
}

void secrets_free(struct secrets *secrets)
{
    names_free(&secrets->paths);
    names_free(&secrets->contents);
    names_free(&secrets->cleared);
    free(secrets->lengths);
}

/* Most files ship with every week, and are searched once. */
void secrets_refuse(struct secrets *secrets, const char *path, const struct text *contents)
{
    AUTO_FREE char *bare = without_spaces(contents);
    if (names_hold(&secrets->cleared, bare))
        return;
    const size_t length = strlen(bare);
    for (size_t i = 0; i < secrets->paths.count; i++)
        if (secrets->lengths[i] <= length &&
            memmem(bare, length, secrets->contents.items[i], secrets->lengths[i]))
            errx(2, "will not ship %s: it holds a copy of %s", path, secrets->paths.items[i]);
    names_add(&secrets->cleared, "%s", bare);
}
