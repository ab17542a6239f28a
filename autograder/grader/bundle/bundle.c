/* What the packages have in common. */
#include "bundle.h"

#include <stdlib.h>

enum {
    MINUTE = 60,
    SECONDS_TO_SPARE = 30
};

void bundle_add_open(const struct bundle *bundle, const struct parcel *parcel, const char *path,
                     const char *name, mode_t mode)
{
    struct text contents = {0};
    kit_read_shipped(&contents, bundle->kit, path);
    parcel_add(parcel, name, &contents, mode);
    text_free(&contents);
}

void bundle_add_to_kit(const struct bundle *bundle, const struct parcel *parcel,
                       const struct names *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        char *name = text_format("kit/%s", paths->items[i]);
        bundle_add_open(bundle, parcel, paths->items[i], name, PARCEL_PLAIN);
        free(name);
    }
}

void bundle_add_deadline(const struct bundle *bundle, const struct parcel *parcel)
{
    struct text seconds = {0};
    text_printf(&seconds, "%ld\n", bundle->minutes * MINUTE - SECONDS_TO_SPARE);
    parcel_add(parcel, "seconds", &seconds, PARCEL_PLAIN);
    text_free(&seconds);
}
