/* Runs a lab's make where it can see the system's programs, a copy of the handout and one job's
 * folder, and nothing else. */
#ifndef LABKIT_SANDBOX_H
#define LABKIT_SANDBOX_H

#include "files.h"

/* Within the scratch folder: the handout is in STAGE, and each job has a folder beside it. */
#define STAGE "kit"

struct sandbox {
    char *scratch;
    bool weak;            /* No bubblewrap: only another user id, and only when we are root. */
    struct names secrets; /* Folders to hide even if they lie among the system's. */
};

/* Makes the scratch folder and tries bubblewrap. If it cannot start, ends the program or, with
 * allow_weak, says so and goes on without. The sandbox takes over `secrets`. */
struct sandbox sandbox_open(struct names secrets, bool allow_weak);
void sandbox_close(struct sandbox *sandbox);

/* Runs make with `arguments` in the staged lab. Only the scratch folder's `writable` can be
 * written to, and it is the only one visible but for STAGE. Returns whether make succeeded. */
bool sandbox_make(const struct sandbox *sandbox, const char *lab, const char *writable,
                  const struct names *arguments, struct text *output);

#endif
