/* A week's folder, its archive and its update archive. None is written until all are whole. */
#ifndef LABKIT_PACKAGE_H
#define LABKIT_PACKAGE_H

#include "grader/base/outputs.h"

enum package_role {
    PACKAGE_SUPPLIED,
    PACKAGE_BUILD_INPUT, /* Supplied, and `make submit` needs a copy that nobody has edited. */
    PACKAGE_SKELETON     /* The student may edit it, so an update leaves it out. */
};

struct package {
    char *name;
    struct outputs outputs;
    struct archive_writer whole;
    struct archive_writer update;
    struct text checksums;
};

/* Starts OUT/NAME/, OUT/NAME.tar.gz and OUT/NAME-update.tar.gz. A failure in any of these ends the
 * program. */
struct package package_open(const char *out, const char *name);
void package_add(struct package *package, const char *path, const struct text *contents,
                 enum package_role role);

/* Puts them in place of what labkit wrote there before, and prints their paths. */
void package_close(struct package *package);

#endif
