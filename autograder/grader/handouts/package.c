/* A week's folder and its archives. */
#include "package.h"

#include <err.h>
#include <nettle/sha2.h>
#include <stdlib.h>
#include <unistd.h>

#define ORIGINALS "autograder/originals/"

static void refuse_other_folder(const char *out, const char *name)
{
    char *folder = text_format("%s/%s", out, name);
    char *mark = text_format("%s/common/lab.mk", folder);
    char *page = text_format("%s/README.html", folder);
    if (access(folder, F_OK) == 0 && access(mark, F_OK) != 0 && access(page, F_OK) != 0)
        errx(2, "will not replace %s: it is not a week's folder", folder);
    free(page);
    free(mark);
    free(folder);
}

struct package package_open(const char *out, const char *name)
{
    refuse_other_folder(out, name);
    char *whole = text_format("%s.tar.gz", name);
    char *update = text_format("%s-update.tar.gz", name);
    struct package package = {.name = text_format("%s", name),
                              .outputs = {.folder = out},
                              .whole = parcel_open(whole),
                              .update = parcel_open(update)};
    text_add(&package.checksums, "# format 1\n");
    free(update);
    free(whole);
    return package;
}

static void add_file(struct package *package, const char *prefix, const char *path,
                     const struct text *contents, bool in_update)
{
    char *name = text_format("%s/%s%s", package->name, prefix, path);
    outputs_add(&package->outputs, name, contents, OUTPUT_SHARED);
    parcel_add(&package->whole, name, contents, PARCEL_PLAIN);
    if (in_update)
        parcel_add(&package->update, name, contents, PARCEL_PLAIN);
    free(name);
}

/* A line as sha256sum prints it. */
static void add_checksum(struct text *checksums, const char *path, const struct text *contents)
{
    struct sha256_ctx context;
    uint8_t sum[SHA256_DIGEST_SIZE];
    sha256_init(&context);
    sha256_update(&context, contents->length, (const uint8_t *)text_string(contents));
    sha256_digest(&context, sizeof sum, sum);
    for (size_t i = 0; i < sizeof sum; i++)
        text_printf(checksums, "%02x", sum[i]);
    text_printf(checksums, "  %s\n", path);
}

void package_add(struct package *package, const char *path, const struct text *contents,
                 enum package_role role)
{
    add_file(package, "", path, contents, role != PACKAGE_SKELETON);
    add_checksum(&package->checksums, path, contents);
    if (role == PACKAGE_BUILD_INPUT)
        add_file(package, ORIGINALS, path, contents, true);
}

void package_close(struct package *package)
{
    add_file(package, ORIGINALS, "SHA256SUMS", &package->checksums, true);
    parcel_close(&package->whole, &package->outputs, OUTPUT_SHARED);
    parcel_close(&package->update, &package->outputs, OUTPUT_SHARED);
    outputs_write(&package->outputs, package->name);
    static const char *const endings[] = {"", ".tar.gz", "-update.tar.gz"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        printf("%s/%s%s\n", package->outputs.folder, package->name, endings[i]);
    text_free(&package->checksums);
    free(package->name);
}
