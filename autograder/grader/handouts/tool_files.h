/* The files of a student's folder that serve git, clangd, a dev container and a hosted GPU. */
#ifndef LABKIT_TOOL_FILES_H
#define LABKIT_TOOL_FILES_H

#include "grader/base/kit.h"

/* The stand-in headers and shared flags. Unlike the other files, no student has cause to edit them.
 */
#define EDITOR_FOLDER "autograder/editor"

struct tool_files {
    struct names paths;
    struct names contents; /* Of each path. */
};

/* Makes them for a folder that ships those paths. If `week` is not NULL, it is the name of a week's
 * folder, which gets a notebook if it has a benchmark for a GPU. */
struct tool_files tool_files_make(const struct kit *kit, const struct names *shipped,
                                  const char *week);
void tool_files_free(struct tool_files *files);

/* Replaces each @PACKAGES(GROUP...) with the packages that tools/setup.sh has in those groups. */
void tool_files_fill_packages(struct text *text, const struct kit *kit);

#endif
