/* A week's folder and its archive. */
#include "package.h"

#include "grader/base/files.h"

#include <err.h>
#include <stdlib.h>
#include <unistd.h>

struct package package_open(const char *out, const char *name)
{
    struct package package = {.name = text_format("%s", name),
                              .folder = text_format("%s/%s", out, name),
                              .folder_draft = text_format("%s/.%s", out, name)};
    char *mark = text_format("%s/common/lab.mk", package.folder);
    if (access(package.folder, F_OK) == 0 && access(mark, F_OK) != 0)
        errx(2, "will not replace %s: it is not a week's folder", package.folder);
    free(mark);
    files_remove(package.folder_draft);
    char *archive = text_format("%s.tar.gz", package.folder);
    package.parcel = parcel_open(archive);
    free(archive);
    return package;
}

void package_add(const struct package *package, const char *path, const struct text *contents)
{
    char *in_folder = text_format("%s/%s", package->folder_draft, path);
    char *in_archive = text_format("%s/%s", package->name, path);
    files_write(in_folder, contents);
    parcel_add(&package->parcel, in_archive, contents, PARCEL_PLAIN);
    free(in_archive);
    free(in_folder);
}

void package_close(struct package *package)
{
    parcel_close(&package->parcel);
    files_remove(package->folder);
    if (rename(package->folder_draft, package->folder) != 0)
        err(2, "cannot put %s in place", package->folder);
    printf("%s\n%s.tar.gz\n", package->folder, package->folder);
    free(package->folder_draft);
    free(package->folder);
    free(package->name);
}
