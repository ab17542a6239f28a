/* A week's folder and its archives. */
#include "package.h"

#include "grader/base/digest.h"

#include <err.h>
#include <stdlib.h>

#define ORIGINALS "autograder/originals/"

struct package package_open(const char *out, const char *name)
{
    AUTO_FREE char *folder = text_format("%s/%s", out, name);
    if (io_exists(out, name) && !io_exists(folder, "common/lab.mk") &&
        !io_exists(folder, "README.html"))
        errx(2, "will not replace %s: it is not a week's folder", folder);
    AUTO_FREE char *whole = text_format("%s.tar.gz", name);
    AUTO_FREE char *update = text_format("%s-update.tar.gz", name);
    struct package package = {.name = text_format("%s", name),
                              .outputs = outputs_start(out),
                              .whole = archive_writer_open(whole),
                              .update = archive_writer_open(update)};
    text_add(&package.checksums, "# format 1\n");
    return package;
}

static void add_file(struct package *package, const char *prefix, const char *path,
                     const struct text *contents, bool in_update)
{
    AUTO_FREE char *name = text_format("%s/%s%s", package->name, prefix, path);
    outputs_add(&package->outputs, name, contents, OUTPUT_SHARED);
    archive_writer_add(&package->whole, name, contents, MODE_REGULAR);
    if (in_update)
        archive_writer_add(&package->update, name, contents, MODE_REGULAR);
}

void package_add(struct package *package, const char *path, const struct text *contents,
                 enum package_role role)
{
    add_file(package, "", path, contents, role != PACKAGE_SKELETON);
    digest_add_sha256sum(&package->checksums, contents);
    text_printf(&package->checksums, "  %s\n", path);
    if (role == PACKAGE_BUILD_INPUT)
        add_file(package, ORIGINALS, path, contents, true);
}

void package_close(struct package *package)
{
    add_file(package, ORIGINALS, "SHA256SUMS", &package->checksums, true);
    outputs_add_archive(&package->outputs, &package->whole, OUTPUT_SHARED);
    outputs_add_archive(&package->outputs, &package->update, OUTPUT_SHARED);
    AUTO_FREE char *folder = text_format("%s/", package->name);
    outputs_write(&package->outputs, folder);
    static const char *const endings[] = {"", ".tar.gz", "-update.tar.gz"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        printf("%s/%s%s\n", package->outputs.folder, package->name, endings[i]);
    text_free(&package->checksums);
    free(package->name);
}
