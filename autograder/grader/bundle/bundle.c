/* What the packages have in common. */
#include "bundle.h"

#include "grader/base/json.h"

enum {
    SEEDS_FORMAT = 1,
    SECONDS_TO_SPARE = 30
};

void bundle_add_script(const struct bundle *bundle, const struct archive_writer *writer,
                       const char *path, const char *name)
{
    AUTO_TEXT contents = {0};
    kit_read_shipped(&contents, bundle->kit, path);
    archive_writer_add(writer, name, &contents, MODE_EXECUTABLE);
}

void bundle_add_to_kit(const struct bundle *bundle, const struct archive_writer *writer,
                       const struct names *paths,
                       void (*read)(struct text *, const struct kit *, const char *path))
{
    for (size_t i = 0; i < paths->count; i++) {
        AUTO_FREE char *name = text_format("kit/%s", paths->items[i]);
        AUTO_TEXT contents = {0};
        read(&contents, bundle->kit, paths->items[i]);
        archive_writer_add(writer, name, &contents, MODE_REGULAR);
    }
}

long bundle_seed(const struct bundle *bundle, const char *platform)
{
    AUTO_FREE char *path = text_format("%s/.labkit-seeds.json", bundle->out);
    json_auto_t *seeds = json_read_or_start(path, SEEDS_FORMAT);
    if (json_get_number(seeds, platform) == 0) {
        json_object_set_new(seeds, platform, json_integer(course_draw_seed()));
        AUTO_FREE char *json = json_dumps(seeds, 0);
        AUTO_TEXT contents = {0};
        text_printf(&contents, "%s\n", json);
        io_write_private(path, &contents);
    }
    return json_get_number(seeds, platform);
}

void bundle_add_deadline(const struct bundle *bundle, const struct archive_writer *writer)
{
    AUTO_TEXT seconds = {0};
    text_printf(&seconds, "%ld\n", bundle->minutes * MINUTE - SECONDS_TO_SPARE);
    archive_writer_add(writer, "seconds", &seconds, MODE_REGULAR);
}
