/* Asks each lab's Makefile for its list of tests. */
#include "points.h"

#include "grader/base/process.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

/* make cannot take a path with a space, a colon or the like in it. */
static char *make_scratch_folder(void)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    const char *given = getenv("TMPDIR");
    const bool suits = given && *given == '/' && given[strspn(given, plain)] == '\0';
    char *folder = text_format("%s/labkit-points.XXXXXX", suits ? given : "/tmp");
    if (!mkdtemp(folder))
        err(2, "cannot make the folder %s", folder);
    return folder;
}

static void add_refusal(struct text *refusals, const struct kit *kit, const char *lab,
                        const char *harness, bool hidden)
{
    struct names command = {0};
    names_add(&command, "make");
    names_add(&command, "--silent");
    names_add(&command, "--directory=%s/labs/%s", kit->root, lab);
    names_add(&command, "points");
    names_add(&command, "HARNESS=%s", harness);
    names_add(&command, "HIDDEN=%s", hidden ? "1" : "");
    struct text output = {0};
    if (!process_ask(command.items, &output)) {
        const char *said = text_string(&output);
        const char *from_make = strstr(said, "\nmake[1]: *** ");
        text_printf(refusals, "\nlabs/%s: %.*s", lab,
                    (int)(from_make ? (size_t)(from_make - said) : output.length), said);
    }
    text_free(&output);
    names_free(&command);
}

void points_check(const struct kit *kit, const struct names *labs)
{
    char *harness = make_scratch_folder();
    struct text refusals = {0};
    for (size_t i = 0; i < labs->count; i++) {
        const size_t before = refusals.length;
        add_refusal(&refusals, kit, labs->items[i], harness, false);
        char *hidden = text_format("solutions/%s/hidden", labs->items[i]);
        if (refusals.length == before && kit_holds(kit, hidden))
            add_refusal(&refusals, kit, labs->items[i], harness, true);
        free(hidden);
    }
    files_remove(harness);
    free(harness);
    if (refusals.length > 0)
        errx(2, "nothing was packed, because `make list` fails:%s", refusals.bytes);
}
