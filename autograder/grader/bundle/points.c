/* Reads each lab's list of tests. */
#include "points.h"

#include <err.h>
#include <stdlib.h>

void points_check(const struct kit *kit, const struct names *labs)
{
    struct text refusals = {0};
    for (size_t i = 0; i < labs->count; i++) {
        char *error = kit_check_tests(kit, labs->items[i]);
        if (error)
            text_printf(&refusals, "\nlabs/%s: %s", labs->items[i], error);
        free(error);
    }
    if (refusals.length > 0)
        errx(2, "nothing was packed, because `make list` fails:%s", refusals.bytes);
}
